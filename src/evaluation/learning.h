#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "evaluation/decision_rule.h"
#include "evaluation/folds.h"
#include "methods/method.h"

namespace kinfant {

/// All that is learned from training infants.
struct LearnedModel {
  NamedArrays arrays;
  Decision decision;
};

/// Fits the method, and learns the threshold and the calibration, if there are any to learn, from a
/// cross-validation of the same examples. Both a shipped model and each fold's are made here.
///
/// Throws InputError if the examples cannot support it, or if `decision` is not the default and
/// there are more than two classes.
[[nodiscard]] LearnedModel learn_model(const Method& method, std::span<const Example> examples,
                                       const DecisionOptions& decision, const FitOptions& options);

/// One example, scored by a model that saw nothing of its family.
struct HeldOutScore {
  int place = 0;  // Among the examples.
  int fold = 0;
  std::vector<double> class_scores;
  Decision decision;  // That model's.
};

/// `learn_model` on each split's training set, tested on its held-out set. Splits run in parallel
/// as far as memory allows, which never changes the result. Ordered by place.
///
/// Every training set must hold every class.
[[nodiscard]] std::vector<HeldOutScore> score_held_out(
    const Method& method, std::span<const Example> examples, std::span<const FoldSplit> splits,
    const DecisionOptions& decision, const FitOptions& options, std::string_view task_name);

/// How many fits to `examples` may run at once, of at most `threads`.
[[nodiscard]] int concurrent_fits(std::span<const Example> examples, int threads);

/// For each infant in turn, its label and the mean of its recordings' scores for each class.
struct InfantMeans {
  std::vector<int> labels;
  std::vector<std::vector<double>> by_class;
};

[[nodiscard]] InfantMeans infant_means(std::span<const Example> examples,
                                       std::span<const HeldOutScore> scores);

}  // namespace kinfant
