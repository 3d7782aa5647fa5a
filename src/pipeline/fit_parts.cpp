#include "pipeline/fit_parts.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/interrupt.h"
#include "evaluation/fit_pool.h"
#include "evaluation/joint_noise.h"
#include "evaluation/permutations.h"
#include "methods/extract.h"
#include "pipeline/stored_recording.h"
#include "pipeline/study_parts.h"

namespace kinfant {
namespace {

/// All that decides any fit of the plan, and the names that its results hold.
std::string plan_facts(const FoldPlan& plan) {
  const CrossValidationOptions& options = plan.options;
  std::string facts = method_facts(plan.ready()) + fmt::format("{} {} {} {}\n", plan.class_count(),
                                                               options.rebalance, options.seed,
                                                               static_cast<int>(options.device));
  for (const LabelledRecording* own : plan.recordings) {
    facts += fmt::format("{} {:?} {:?} {:?} {} {} {} {}\n", own->stamp, own->recording, own->infant,
                         own->site, own->label, own->infant_index, own->group,
                         plan.folds->of_infant.at(own->infant_index));
  }
  for (const Fold& fold : plan.folds->folds) {
    facts += fmt::format("{:?}\n", fold.site);
  }
  return facts + fmt::format("{}", plan.folds->groups_at_site);
}

std::vector<NoisyFeatures> noisy_features(const LabelledRecording& recording,
                                          const ReadyMethod& ready, std::uint64_t seed) {
  const StoredRecording clean = read_stored_recording(recording.folder);
  std::vector<NoisyFeatures> results;
  for (const double level : kNoiseLevels) {
    throw_if_interrupted();
    const std::optional<StoredRecording> noisy = assess_again(
        clean, with_joint_noise(clean.raw, clean.trusted, level, seed, recording.recording));
    results.push_back(
        {noisy.has_value(),
         noisy ? extract_features(ready, noisy->assessed(recording.age_days)) : Features()});
  }
  return results;
}

FoldExtras extras_for(const FoldPlan& plan, const FoldExtraOptions& options) {
  std::vector<int> tested;
  for (const FoldSplit& split : plan.splits) {
    tested.insert(tested.end(), split.held_out.begin(), split.held_out.end());
  }
  const std::uint64_t seed = plan.options.seed;
  // A method that reads only a video's frame differences would seem to withstand any noise.
  const int infants = plan.ready().inputs.joints.empty() ? 0 : options.noise_infants;
  return {options.map, balanced_sample(plan.examples, tested, infants, seed),
          [&ready = plan.ready(), seed](const LabelledRecording& recording) {
            return noisy_features(recording, ready, seed);
          }};
}

}  // namespace

std::vector<ShuffleRun> shuffle_runs(int permutations) {
  constexpr int kMaxRuns = 50;
  constexpr int kMinRounds = 10;  // Those of a run share the threads.
  const int rounds = std::max(kMinRounds, (permutations + kMaxRuns - 1) / kMaxRuns);
  std::vector<ShuffleRun> runs;
  for (int first = 0; first < permutations; first += rounds) {
    runs.push_back({first, std::min(first + rounds, permutations)});
  }
  return runs;
}

std::string fold_part_name(std::string_view method, int fold) {
  return fmt::format("fit-{}-fold-{}", method, fold + 1);
}

std::string shuffles_part_name(std::string_view method, ShuffleRun run) {
  return fmt::format("fit-{}-shuffles-{}-{}", method, run.first + 1, run.end);
}

std::string windows_part_name(std::string_view method) {
  return fmt::format("fit-{}-windows", method);
}

FitParts::FitParts(FoldPlan plan, const FoldExtraOptions& extras, PartWork work)
    : plan_(std::move(plan)),
      work_(std::move(work)),
      extras_(extras_for(plan_, extras)),
      plan_key_(part_key(plan_facts(plan_))) {}

template <typename Compute>
auto FitParts::stored(const std::string& name, const std::string& more_facts, FitOptions options,
                      const Compute& compute) const {
  const PartId id{name, part_key(fmt::format("{} {} {}", plan_key_, name, more_facts))};
  return stored_or(work_.store, id, [&] {
    options.network.checkpoints = work_.store.checkpoints(id);
    return compute(options);
  });
}

FoldOutcome FitParts::outcome_of(int split, const FitOptions& options, int at_once) const {
  const DecisionOptions& decision = plan_.options.decision;
  return stored(fold_part_name(plan_.name(), plan_.splits[split].fold),
                fmt::format("{} {} {} {} {}", static_cast<int>(decision.rule), decision.level,
                            decision.calibrate, extras_.map, extras_.noisy_infants),
                options, [&](const FitOptions& own) {
                  return test_fold(plan_, split, extras_, own, at_once);
                });
}

void FitParts::test_one_fold(int fold) const {
  const auto split = std::ranges::find(plan_.splits, fold, &FoldSplit::fold);
  if (split != plan_.splits.end()) {
    const Progress progress = progress_between(work_.progress, "Testing " + plan_.name(), 0, 1);
    std::ignore =
        outcome_of(static_cast<int>(split - plan_.splits.begin()), plan_.fit_options(progress), 1);
  }
}

MethodPredictions FitParts::cross_validate() const {
  return kinfant::cross_validate(plan_, std::bind_front(&FitParts::outcome_of, this),
                                 work_.progress);
}

std::vector<double> FitParts::shuffle(std::span<const ShuffleRun> runs) const {
  SummedProgress progress(work_.progress, "Shuffling labels for " + plan_.name(),
                          static_cast<int>(runs.size()));
  std::vector<double> aucs;
  for (int i = 0; const ShuffleRun run : runs) {
    const FitOptions options = plan_.fit_options(progress.of_part(i++));
    const std::vector<double> own = stored(
        shuffles_part_name(plan_.name(), run), "", options,
        [&](const FitOptions& fit) { return permuted_aucs(plan_, run.first, run.end, fit); });
    report_progress(options.progress, "", 1, 1);
    aucs.insert(aucs.end(), own.begin(), own.end());
  }
  return aucs;
}

std::optional<WindowLeak> FitParts::test_windows() const {
  const Progress progress =
      progress_between(work_.progress, "Testing the windows of " + plan_.name(), 0, 1);
  return stored(windows_part_name(plan_.name()), "", plan_.fit_options(progress),
                [&](const FitOptions& own) { return window_leak(plan_, own); });
}

}  // namespace kinfant
