#pragma once

#include "core/pose_track.h"

namespace kinfant {

/// Trusted poses as the measures take them: evenly spaced in time, and in the infant's own frame.
///
/// The unit is the trunk length. The mid-hip is near (0, 0) and the mid-shoulder near (0, -1), so
/// that the infant is head-up and its left is +x. The camera's turn, shift and zoom are gone.
/// Short dropouts are bridged; all else that was missing stays missing.
[[nodiscard]] PoseTrack to_body_track(const PoseTrack& trusted);

}  // namespace kinfant
