#include "evaluation/cross_validation.h"

#include <algorithm>
#include <set>

#include "evaluation/fit_pool.h"
#include "evaluation/joint_noise.h"
#include "evaluation/metrics.h"

namespace kinfant::evaluation {
namespace {

/// A held-out recording, with what its fold's model made of it.
struct HeldOut {
  const methods::LabelledRecording* recording;
  const Fold* fold;
  const Decision* decision;
  const TestedRecording* tested;

  [[nodiscard]] ScoredRecording scored(std::vector<double> class_scores) const {
    return with_scores(*recording, *fold, std::move(class_scores), *decision);
  }
};

/// In the order of the study.
std::vector<HeldOut> all_held_out(const FoldPlan& plan, std::span<const FoldOutcome> outcomes) {
  std::vector<HeldOut> all;
  for (std::size_t s = 0; s < plan.splits.size(); ++s) {
    const FoldSplit& split = plan.splits[s];
    for (std::size_t i = 0; i < split.held_out.size(); ++i) {
      all.push_back({plan.recordings[split.held_out[i]], &plan.folds->folds[split.fold],
                     &outcomes[s].decision, &outcomes[s].held_out[i]});
    }
  }
  std::ranges::sort(all, {}, &HeldOut::recording);
  return all;
}

FoldTraining describe_training(const FoldPlan& plan, const FoldSplit& split,
                               const FoldOutcome& outcome) {
  FoldTraining training{.fold = plan.folds->folds[split.fold].name,
                        .infants = std::vector<int>(plan.class_count()),
                        .same_answer = outcome.same_answer,
                        .curve = outcome.curve,
                        .map = outcome.map};
  for (std::set<int> seen; const int place : split.training) {
    const methods::Example& example = plan.examples[place];
    training.infants[example.label] += seen.insert(example.infant).second ? 1 : 0;
  }
  for (const int place : split.set_aside) {
    training.set_aside.insert(plan.recordings[place]->infant);
  }
  return training;
}

/// `step` is 0 for no noise, and then counts through `kNoiseLevels`.
NoiseResult noise_result(std::span<const HeldOut> sample, int step, int class_count) {
  NoiseResult result{.level = step == 0 ? 0 : kNoiseLevels.at(step - 1),
                     .recordings = static_cast<int>(sample.size())};
  std::set<int> infants;
  std::vector<ScoredRecording> scored;
  for (const HeldOut& own : sample) {
    infants.insert(own.recording->infant_index);
    const NoisyScore score =
        step == 0 ? NoisyScore{true, own.tested->class_scores} : own.tested->noisy[step - 1];
    if (score.class_scores.empty()) {
      ++(score.assessable ? result.withheld : result.not_assessable);
    } else {
      scored.push_back(own.scored(score.class_scores));
    }
  }
  const std::vector<ScoredInfant> joined = join_by_infant(scored);
  result.infants = static_cast<int>(infants.size());
  result.infants_scored = static_cast<int>(joined.size());
  const auto right = std::ranges::count_if(joined, [](auto& i) { return i.predicted == i.label; });
  result.right_of_all = numeric::exact_share(static_cast<int>(right), result.infants);
  if (!joined.empty()) {
    const Metrics metrics = compute_metrics(joined, class_count);
    result.accuracy = metrics.accuracy;
    result.balanced_accuracy = metrics.balanced_accuracy;
    result.auc = metrics.auc;
  }
  return result;
}

std::vector<NoiseResult> noise_results(std::vector<HeldOut> held_out, int class_count) {
  std::erase_if(held_out, [](const HeldOut& own) { return own.tested->noisy.empty(); });
  std::vector<NoiseResult> results;
  for (int step = 0; !held_out.empty() && step <= std::ssize(kNoiseLevels); ++step) {
    results.push_back(noise_result(held_out, step, class_count));
  }
  return results;
}

MethodPredictions pool_folds(const FoldPlan& plan, std::span<const FoldOutcome> outcomes) {
  const std::vector<HeldOut> held_out = all_held_out(plan, outcomes);
  MethodPredictions predictions{.name = plan.name(),
                                .noise = noise_results(held_out, plan.class_count())};
  for (const HeldOut& own : held_out) {
    predictions.recordings.push_back(own.scored(own.tested->class_scores));
  }
  for (const methods::LabelledRecording& recording : plan.set->recordings) {
    const methods::Features& features = recording.features[plan.method];
    if (features.values.rows() == 0 &&
        plan.folds->of_infant.at(recording.infant_index) != Folds::kTrainingOnly) {
      predictions.withheld.push_back({recording.infant, recording.recording, features.why_empty});
    }
  }
  for (std::size_t s = 0; s < plan.splits.size(); ++s) {
    predictions.training.push_back(describe_training(plan, plan.splits[s], outcomes[s]));
  }
  return predictions;
}

}  // namespace

ScoredRecording with_scores(const methods::LabelledRecording& recording, const Fold& fold,
                            std::vector<double> class_scores, const Decision& decision) {
  const double probability =
      decision.calibration ? decision.calibration->probability(class_scores[1]) : kMissing;
  return {.infant = recording.infant,
          .recording = recording.recording,
          .fold = fold.name,
          .site = recording.site,
          .age_days = recording.age_days,
          .row = recording.row,
          .label = recording.label,
          .class_scores = std::move(class_scores),
          .threshold = decision.threshold,
          .probability = probability};
}

MethodPredictions cross_validate(const FoldPlan& plan, const FoldTester& test,
                                 const Progress& progress) {
  const int count = static_cast<int>(plan.splits.size());
  const int at_once = fits_at_once(count, concurrent_fits(*plan.ready().method, plan.examples),
                                   plan.options.threads);
  const auto test_one = [&](int split, const methods::FitOptions& own) {
    return test(split, own, at_once);
  };
  return pool_folds(plan, map_fits(count, at_once, "Testing " + plan.name(),
                                   plan.fit_options(progress), test_one));
}

MethodPredictions cross_validate(const methods::ExampleSet& examples, int method,
                                 const Folds& folds, const CrossValidationOptions& options,
                                 const Progress& progress) {
  const FoldPlan plan = plan_folds(examples, method, folds, options);
  const auto test = [&plan](int split, const methods::FitOptions& own, int at_once) {
    return test_fold(plan, split, {}, own, at_once);
  };
  return cross_validate(plan, test, progress);
}

}  // namespace kinfant::evaluation
