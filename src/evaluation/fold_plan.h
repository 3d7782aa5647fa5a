#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "evaluation/decision_rule.h"
#include "evaluation/folds.h"

namespace kinfant::evaluation {

struct CrossValidationOptions {
  DecisionOptions decision;
  bool rebalance = true;  // See `rebalanced`.
  std::uint64_t seed = 0;
  int threads = 1;  // Never changes the result.
  Device device = Device::kCpu;
};

/// What each fold of one method learns from and is tested on. It refers to an `ExampleSet` and to
/// `Folds`.
struct FoldPlan {
  const methods::ExampleSet* set = nullptr;
  int method = 0;  // Into the set's methods.
  const Folds* folds = nullptr;
  CrossValidationOptions options;
  std::vector<const methods::LabelledRecording*>
      recordings;                          // Those that have features for the method.
  std::vector<methods::Example> examples;  // The same; the splits hold places in these.
  std::vector<FoldSplit> splits;

  [[nodiscard]] const methods::ReadyMethod& ready() const { return set->methods[method]; }
  [[nodiscard]] const std::string& name() const { return ready().choice.info->name; }
  [[nodiscard]] int class_count() const { return static_cast<int>(set->classes.size()); }
  [[nodiscard]] methods::FitOptions fit_options(const Progress& progress) const {
    return {class_count(), options.seed, options.threads, progress, {options.device}};
  }
};

/// Throws InputError if a fold leaves a class with no infant to learn from.
[[nodiscard]] FoldPlan plan_folds(const methods::ExampleSet& set, int method, const Folds& folds,
                                  const CrossValidationOptions& options);

/// The splits of other `examples`, such as the plan's with other labels. Throws likewise.
[[nodiscard]] std::vector<FoldSplit> checked_splits(const FoldPlan& plan,
                                                    std::span<const methods::Example> examples);

/// Up to `count` of the infants at `places` among `examples`, drawn at random with the classes as
/// equal as they can be.
[[nodiscard]] std::set<int> balanced_sample(std::span<const methods::Example> examples,
                                            std::span<const int> places, int count,
                                            std::uint64_t seed);

}  // namespace kinfant::evaluation
