#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "evaluation/decision_rule.h"
#include "evaluation/folds.h"
#include "methods/method.h"

namespace kinfant::evaluation {

/// All that is learned from training infants.
struct LearnedModel {
  NamedArrays arrays;
  Decision decision;
};

/// Among a model's arrays: the fewest and the most windows of any recording that it learned from.
inline constexpr std::string_view kWindowCountsArray = "training.window_counts";

/// Fits the method, and learns the threshold and the calibration, if there are any to learn, from a
/// cross-validation of the same examples. Both a shipped model and each fold's are made here.
/// `at_once` such calls run together, and share the memory.
///
/// Throws InputError if the examples cannot support it, or if `decision` is not the default and
/// there are more than two classes.
[[nodiscard]] LearnedModel learn_model(const methods::Learner& method,
                                       std::span<const methods::Example> examples,
                                       const DecisionOptions& decision,
                                       const methods::FitOptions& options, int at_once = 1);

[[nodiscard]] std::vector<methods::Example> examples_at(std::span<const methods::Example> examples,
                                                        std::span<const int> places);

/// Without explanations, on the threads and the device of the fit. Throws Interrupted once the user
/// has asked to stop.
[[nodiscard]] methods::Prediction predict_one(const methods::Predictor& predictor,
                                              const methods::Example& example,
                                              const methods::FitOptions& fit);

/// The class that the model gives to every one of `examples`, if there is such a one.
[[nodiscard]] std::optional<int> same_answer(const methods::Predictor& predictor,
                                             const Decision& decision,
                                             std::span<const methods::Example> examples,
                                             const methods::FitOptions& fit);

/// One example, scored by a model that saw nothing of its family.
struct HeldOutScore {
  int place = 0;  // Among the examples.
  std::vector<double> class_scores;
};

/// The method fitted on each split's training set, and tested on its held-out set. Splits run in
/// parallel as far as memory allows, of which `at_once` such calls each take a share. That never
/// changes the result. Ordered by place.
///
/// Every training set must hold every class.
[[nodiscard]] std::vector<HeldOutScore> score_held_out(const methods::Learner& method,
                                                       std::span<const methods::Example> examples,
                                                       std::span<const FoldSplit> splits,
                                                       const methods::FitOptions& options,
                                                       int at_once = 1);

/// For each infant in turn, its label and the mean of its recordings' scores for each class.
struct InfantMeans {
  std::vector<int> labels;
  std::vector<std::vector<double>> by_class;
};

[[nodiscard]] InfantMeans infant_means(std::span<const methods::Example> examples,
                                       std::span<const HeldOutScore> scores);

}  // namespace kinfant::evaluation
