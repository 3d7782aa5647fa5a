#pragma once

#include <span>
#include <vector>

#include "core/body_parts.h"
#include "core/finding.h"

namespace kinfant {

/// Marks for `track_parts` from trusted joints: of each part when it is first and last seen in a
/// usable stretch, and every two seconds between, or as soon after as it is seen again.
[[nodiscard]] std::vector<PartMark> marks_from_poses(const PoseTrack& trusted,
                                                     std::span<const Stretch> usable);

}  // namespace kinfant
