#pragma once

#include <span>
#include <vector>

#include "core/coverage.h"
#include "core/finding.h"
#include "core/pose_track.h"

namespace kinfant {

/// For each point of the skeleton, the share of the `usable` time in which `trusted` has it. A
/// dropout counts against it even if it is short enough to bridge. All are 0 without usable time.
[[nodiscard]] std::vector<JointCoverage> joint_coverage(const PoseTrack& trusted,
                                                        std::span<const Stretch> usable);

}  // namespace kinfant
