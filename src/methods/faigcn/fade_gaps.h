#pragma once

#include <span>
#include <vector>

#include "kinfant/point.h"

namespace kinfant::methods {

struct FadedPath {
  std::vector<Point> path;  // Empty if no point was present.
  double frames_seen = 0;   // A faded frame counts by the share of its power that is kept.
};

/// A path at `kSpectrumRateHz` without missing points, whose spectrum has the level of what was
/// seen.
///
/// Cutting at a gap would spread the large slow movements over all frequencies, and a straight line
/// alone would count as stillness. So only the slow course of the path crosses a gap. The rest
/// fades out before it and in after it, and is raised elsewhere by the power that is lost. A path
/// without gaps stays as it is.
[[nodiscard]] FadedPath fade_gaps(std::span<const Point> seen);

}  // namespace kinfant::methods
