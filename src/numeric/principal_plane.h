#pragma once

#include <array>
#include <vector>

#include "kinfant/point.h"
#include "numeric/matrix.h"

namespace kinfant::numeric {

struct PlaneProjection {
  std::vector<Point> points;  // One for each row.
  /// Along x and y, of the fitted rows; 0 if they are equal.
  std::array<double, 2> variance_shares{};
};

/// Projects all `rows` on the first two principal components of the first `fitted_count` of them,
/// which are at least two. The sign of each axis is arbitrary.
[[nodiscard]] PlaneProjection project_on_principal_plane(Matrix<double> rows, int fitted_count);

}  // namespace kinfant::numeric
