#pragma once

#include <span>
#include <vector>

#include "core/body_segments.h"
#include "kinfant/finding.h"

namespace kinfant::tracking {

/// Marks for `track_segments` from trusted joints: of each part when it is first and last seen in a
/// usable stretch, and every two seconds between, or as soon after as it is seen again.
[[nodiscard]] std::vector<SeedPoints> seeds_from_poses(const PoseTrack& trusted,
                                                       std::span<const Stretch> usable);

}  // namespace kinfant::tracking
