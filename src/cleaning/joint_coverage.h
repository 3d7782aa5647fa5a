#pragma once

#include <span>
#include <vector>

#include "kinfant/assessment.h"
#include "kinfant/finding.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

/// For each point of the skeleton, the share of the `usable` time in which `trusted` has it. A
/// dropout counts against it even if it is short enough to bridge. All are 0 without usable time.
[[nodiscard]] std::vector<JointCoverage> joint_coverage(const PoseTrack& trusted,
                                                        std::span<const Stretch> usable);

}  // namespace kinfant::cleaning
