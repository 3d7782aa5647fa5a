#pragma once

#include <span>

#include "methods/method.h"
#include "numeric/pls.h"

namespace kinfant::methods {

struct SelectionOptions {
  int components = 5;
  int inner_folds = 5;  // With fewer than 2, every feature is kept.
  int min_features = 10;
};

/// A discriminant of periods with a weight for every feature, 0 for those that were dropped. Its
/// centres are the training means, which also stand in for missing values.
///
/// Backward elimination by VIP runs inside each inner training set, whose folds never part a group.
/// The smallest size whose inner AUC is within a standard error of the best is then fitted to all
/// the examples. They hold the class `positive` and at least one other.
[[nodiscard]] numeric::Discriminant select_and_fit(std::span<const Example> examples, int positive,
                                                   const SelectionOptions& selection,
                                                   const FitOptions& options);

}  // namespace kinfant::methods
