#pragma once

#include <functional>
#include <span>
#include <vector>

#include "kinfant/pose_track.h"
#include "numeric/resample.h"

namespace kinfant::cleaning {

/// A track at the times of `grid`, without confidences or a source. `path_of(index)` gives that
/// point of the skeleton at `times_s`, and is asked for one at a time to spare memory.
[[nodiscard]] PoseTrack resample_track(const Skeleton& skeleton, std::span<const double> times_s,
                                       const std::function<std::vector<Point>(int)>& path_of,
                                       const numeric::ResampleOptions& grid);

}  // namespace kinfant::cleaning
