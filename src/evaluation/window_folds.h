#pragma once

#include <optional>

#include "evaluation/fold_plan.h"

namespace kinfant::evaluation {

/// The share of single windows that a method classes rightly, under two ways of splitting them.
struct WindowLeak {
  int windows = 0;
  double honest_accuracy = 0;  // In the evaluation's folds, which hold out whole infants.
  /// With the windows dealt into 10 folds at random, as the Pose-LBP paper does. An infant is then
  /// tested on windows that overlap those it was learned from, so this says nothing of new infants.
  double leaking_accuracy = 0;
};

/// Takes up to 60 consecutive windows from the middle of each recording. Empty if the method has
/// only one window in each.
[[nodiscard]] std::optional<WindowLeak> window_leak(const FoldPlan& plan,
                                                    const methods::FitOptions& options);

}  // namespace kinfant::evaluation
