#include "evaluation/fold_plan.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "numeric/shuffle.h"

namespace kinfant::evaluation {

std::vector<FoldSplit> checked_splits(const FoldPlan& plan,
                                      std::span<const methods::Example> examples) {
  std::vector<FoldSplit> splits = split_examples(examples, *plan.folds);
  if (splits.empty()) {
    throw input_error("It can score none of the recordings that are to be tested.");
  }
  for (const FoldSplit& split : splits) {
    for (int label = 0; label < plan.class_count(); ++label) {
      if (std::ranges::none_of(split.training, [&](int i) { return examples[i].label == label; })) {
        const Fold& fold = plan.folds->folds[split.fold];
        throw input_error(
            "With {} held out, no infant of the class {:?} is left to learn from. Choose other "
            "folds.",
            fold.site.empty() ? "fold " + fold.name : fmt::format("the site {:?}", fold.site),
            plan.set->classes[label]);
      }
    }
  }
  return plan.options.rebalance ? rebalanced(std::move(splits), examples, plan.options.seed)
                                : splits;
}

FoldPlan plan_folds(const methods::ExampleSet& set, int method, const Folds& folds,
                    const CrossValidationOptions& options) {
  FoldPlan plan{&set, method, &folds, options};
  for (const methods::LabelledRecording& recording : set.recordings) {
    if (recording.features[method].values.rows() > 0) {
      plan.recordings.push_back(&recording);
      plan.examples.push_back(methods::example_of(recording, method));
    }
  }
  plan.splits = checked_splits(plan, plan.examples);
  return plan;
}

std::set<int> balanced_sample(std::span<const methods::Example> examples,
                              std::span<const int> places, int count, std::uint64_t seed) {
  constexpr std::uint64_t kStream = 1ULL << 31;  // Apart from those that deal the folds.
  std::map<int, int> label_of;
  for (const int place : places) {
    label_of[examples[place].infant] = examples[place].label;
  }
  const std::vector<std::pair<int, int>> infants(label_of.begin(), label_of.end());
  std::map<int, int> drawn;                 // By label.
  std::vector<std::pair<int, int>> ranked;  // The turn in its class, and the infant.
  for (const int i : numeric::shuffled_indices(static_cast<int>(infants.size()), seed, kStream)) {
    ranked.emplace_back(drawn[infants[i].second]++, infants[i].first);
  }
  std::ranges::sort(ranked);
  std::set<int> sample;
  for (int i = 0; i < count && i < std::ssize(ranked); ++i) {
    sample.insert(ranked[i].second);
  }
  return sample;
}

}  // namespace kinfant::evaluation
