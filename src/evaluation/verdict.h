#pragma once

#include "evaluation/evaluation.h"

namespace kinfant::evaluation {

/// Judges each method by its AUC, on the infants that it shares with each control, and says
/// first if it gives them all one class.
///
/// A control does as well unless the method's AUC is higher by 0.01. A method is clearly better
/// than a control, or than chance, if the 95% interval of the difference lies above 0. A control
/// that gives every infant the same score is ruled out. With several sites, a method must also be
/// clearly better than chance within them.
[[nodiscard]] EvaluationVerdict judge_methods(std::span<const PredictorResult> predictors,
                                              std::span<const PairComparison> comparisons,
                                              std::span<const std::string> classes);

}  // namespace kinfant::evaluation
