#pragma once

#include <cstdint>

namespace kinfant::tracking {

struct PartTrainingOptions {
  double cost = 0.002;  // The SVM's C.
  int cost_folds = 0;   // If not 0, C is chosen around `cost` by a cross-validation in so many.
  bool types_by_bic = false;
  /// Whether the negatives of one view share a slack, and not only those with one root position.
  bool slack_per_image = false;
  int rounds = 3;  // Of mining, each through all the views.
  std::uint64_t seed = 1;
  int threads = 1;  // The model does not depend on it.
};

/// How one C did in the cross-validation.
struct CostTrial {
  double cost = 0;
  double error = 0;  // Of the tree's held-out limb joints, in trunks, each counted as 0.3 at most.
};

}  // namespace kinfant::tracking
