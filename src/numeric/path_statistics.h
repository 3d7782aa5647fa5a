#pragma once

#include <span>

#include "kinfant/point.h"

// Summaries of points in a plane. Each skips the missing ones, and is missing if too few are left.

namespace kinfant::numeric {

/// The mean.
[[nodiscard]] Point centre_of(std::span<const Point> path);

/// The root of the summed variances of x and y, with n - 1, so it needs two points.
[[nodiscard]] double spread_of(std::span<const Point> path);

}  // namespace kinfant::numeric
