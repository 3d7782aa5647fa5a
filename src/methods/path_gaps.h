#pragma once

#include <span>
#include <vector>

#include "kinfant/point.h"
#include "numeric/runs.h"

namespace kinfant::methods {

[[nodiscard]] std::vector<numeric::Run> gaps_of(std::span<const Point> path);

/// The path with a straight line across each of `gaps`, which are some of its `gaps_of`. A gap at
/// an end holds still. The path has a point that is present.
[[nodiscard]] std::vector<Point> with_straight_lines(std::span<const Point> path,
                                                     std::span<const numeric::Run> gaps);

}  // namespace kinfant::methods
