#pragma once

#include <span>

#include "tracking/pose.h"

namespace kinfant::tracking {

/// Joins several estimates of one body. Each joint goes where most of the score agrees to within
/// about `radius_px`, so that a stray estimate does not pull it aside as it would pull a mean.
/// Its score is the mean over all estimates, in which one that disagrees counts as 0.
[[nodiscard]] Pose consensus(std::span<const Pose> estimates, double radius_px);

}  // namespace kinfant::tracking
