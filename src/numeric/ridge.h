#pragma once

#include <vector>

#include "numeric/matrix.h"

namespace kinfant::numeric {

struct RidgeFit {
  Matrix<float> weights;  // A row for each target, with a column for each feature.
  std::vector<float> constants;
  std::vector<float> residual_variances;  // On the rows that were fitted.
};

/// Minimises each target's summed squared error plus `penalty`, which is positive, times the
/// squared norm of its weights. The constant is not penalised. Both tables have the same rows, at
/// least one.
[[nodiscard]] RidgeFit fit_ridge(Matrix<float> features, Matrix<float> targets, double penalty);

}  // namespace kinfant::numeric
