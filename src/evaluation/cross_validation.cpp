#include "evaluation/cross_validation.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/error.h"
#include "core/parallel_map.h"
#include "evaluation/auc.h"
#include "evaluation/learning.h"
#include "numeric/shuffle.h"

namespace kinfant {
namespace {

/// The recordings that have features for a method, and the same as its examples.
struct Usable {
  std::vector<const LabelledRecording*> recordings;
  std::vector<Example> examples;
};

Usable usable_by(const ExampleSet& set, int method) {
  Usable usable;
  for (const LabelledRecording& recording : set.recordings) {
    if (recording.features[method].values.rows() > 0) {
      usable.recordings.push_back(&recording);
      usable.examples.push_back(example_of(recording, method));
    }
  }
  return usable;
}

std::vector<FoldSplit> checked_splits(const ExampleSet& set, std::span<const Example> examples,
                                      const Folds& folds, const CrossValidationOptions& options) {
  std::vector<FoldSplit> splits = split_examples(examples, folds);
  if (splits.empty()) {
    throw InputError("It can score none of the recordings that are to be tested.");
  }
  for (const FoldSplit& split : splits) {
    for (int label = 0; label < std::ssize(set.classes); ++label) {
      if (std::ranges::none_of(split.training, [&](int i) { return examples[i].label == label; })) {
        const Fold& fold = folds.folds[split.fold];
        throw InputError(
            "With {} held out, no infant of the class {:?} is left to learn from. Choose other "
            "folds.",
            fold.site.empty() ? "fold " + fold.name : fmt::format("the site {:?}", fold.site),
            set.classes[label]);
      }
    }
  }
  return options.rebalance ? rebalanced(std::move(splits), examples, options.seed) : splits;
}

FoldTraining describe_training(const FoldSplit& split, const Usable& usable, const Folds& folds,
                               std::size_t class_count) {
  FoldTraining training{.fold = folds.folds[split.fold].name,
                        .infants = std::vector<int>(class_count)};
  for (std::set<int> seen; const int place : split.training) {
    const Example& example = usable.examples[place];
    training.infants[example.label] += seen.insert(example.infant).second ? 1 : 0;
  }
  for (const int place : split.set_aside) {
    training.set_aside.insert(usable.recordings[place]->infant);
  }
  return training;
}

/// Families that may trade places, each as its infants.
using Exchangeable = std::vector<std::vector<int>>;

std::vector<Exchangeable> exchangeable_families(const Usable& usable, const Folds& folds) {
  std::map<int, std::set<int>> infants;
  std::map<int, std::set<std::string>> sites;
  for (const LabelledRecording* recording : usable.recordings) {
    infants[recording->group].insert(recording->infant_index);
    sites[recording->group].insert(recording->site);
  }
  std::map<std::tuple<std::size_t, std::set<std::string>, bool>, Exchangeable> alike;
  for (const auto& [group, members] : infants) {
    const bool tested = folds.of_infant.at(*members.begin()) != Folds::kTrainingOnly;
    alike[{members.size(), sites.at(group), tested}].emplace_back(members.begin(), members.end());
  }
  std::vector<Exchangeable> strata;
  strata.reserve(alike.size());
  for (auto& [key, families] : alike) {
    strata.push_back(std::move(families));
  }
  return strata;
}

/// Each infant keeps its features and takes all else from another, which leaves the folds and
/// their classes as they were.
std::vector<Example> permuted(std::vector<Example> examples, std::span<const Exchangeable> strata,
                              std::uint64_t seed, std::uint64_t round) {
  std::map<int, Example> of_infant;
  for (const Example& example : examples) {
    of_infant.emplace(example.infant, example);
  }
  std::map<int, int> partner;
  for (std::uint64_t stream = (round + 1) << 32; const Exchangeable& families : strata) {
    const std::vector<int> order =
        shuffled_indices(static_cast<int>(families.size()), seed, stream++);
    for (std::size_t f = 0; f < families.size(); ++f) {
      for (std::size_t i = 0; i < families[f].size(); ++i) {
        partner[families[f][i]] = families[order[f]][i];
      }
    }
  }
  for (Example& example : examples) {
    const Features* features = example.features;
    example = of_infant.at(partner.at(example.infant));
    example.features = features;
  }
  return examples;
}

}  // namespace

ScoredRecording with_scores(const LabelledRecording& recording, const Fold& fold,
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

MethodPredictions cross_validate(const ExampleSet& examples, int method, const Folds& folds,
                                 const CrossValidationOptions& options, const Progress& progress) {
  const ReadyMethod& ready = examples.methods[method];
  const Usable usable = usable_by(examples, method);
  const std::vector<FoldSplit> splits = checked_splits(examples, usable.examples, folds, options);
  const FitOptions fit{static_cast<int>(examples.classes.size()), options.seed, options.threads,
                       progress};

  MethodPredictions predictions{.name = ready.choice.info->name};
  for (HeldOutScore& score : score_held_out(*ready.method, usable.examples, splits,
                                            options.decision, fit, "Testing " + predictions.name)) {
    predictions.recordings.push_back(with_scores(*usable.recordings[score.place],
                                                 folds.folds[score.fold],
                                                 std::move(score.class_scores), score.decision));
  }
  for (const LabelledRecording& recording : examples.recordings) {
    const Features& features = recording.features[method];
    if (features.values.rows() == 0 &&
        folds.of_infant.at(recording.infant_index) != Folds::kTrainingOnly) {
      predictions.withheld.push_back({recording.infant, recording.recording, features.why_empty});
    }
  }
  for (const FoldSplit& split : splits) {
    predictions.training.push_back(
        describe_training(split, usable, folds, examples.classes.size()));
  }
  return predictions;
}

std::vector<double> permuted_aucs(const ExampleSet& examples, int method, const Folds& folds,
                                  const CrossValidationOptions& options, int count,
                                  const Progress& progress) {
  const ReadyMethod& ready = examples.methods[method];
  const Usable usable = usable_by(examples, method);
  const std::vector<Exchangeable> strata = exchangeable_families(usable, folds);
  const FitOptions fit{static_cast<int>(examples.classes.size()), options.seed};
  const auto run = [&](int round) {
    const std::vector<Example> dealt = permuted(usable.examples, strata, options.seed, round);
    const std::vector<FoldSplit> splits = checked_splits(examples, dealt, folds, options);
    // Neither a threshold nor a calibration moves the AUC, so none is learned.
    const InfantMeans means =
        infant_means(dealt, score_held_out(*ready.method, dealt, splits, {}, fit, ""));
    return fit_auc(means.by_class, means.labels).value;
  };
  return parallel_map(count, concurrent_fits(usable.examples, options.threads),
                      "Shuffling labels for " + ready.choice.info->name, progress, run);
}

}  // namespace kinfant
