#pragma once

#include <vector>

#include "numeric/matrix.h"

namespace kinfant::numeric {

/// Per column, what makes its training values z-scores.
struct ZScaling {
  std::vector<double> means;
  std::vector<double> scales;  // 1 over the standard deviation, or 0 for a constant column.
};

/// Skips values that are not finite.
[[nodiscard]] ZScaling fit_z_scaling(const Matrix<float>& rows);

/// Held between -`limit` and `limit`. A value that is not finite becomes 0, the mean.
[[nodiscard]] Matrix<float> z_scores(Matrix<float> rows, const ZScaling& scaling, double limit);

}  // namespace kinfant::numeric
