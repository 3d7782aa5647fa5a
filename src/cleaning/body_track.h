#pragma once

#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

/// A dropout is bridged if the samples on either side of it are at most this far apart. Just over
/// 0.2 s, so that rounding does not decide at common frame rates.
inline constexpr double kMaxBridgedS = 0.201;

/// Trusted poses as the measures take them: evenly spaced in time, and in the infant's own frame.
///
/// The unit is the trunk length. The mid-hip is near (0, 0) and the mid-shoulder near (0, -1), so
/// that the infant is head-up and its left is +x. The camera's turn, shift and zoom are gone.
/// Short dropouts are bridged; all else that was missing stays missing. Samples that lie on a
/// straight bridge have confidence 0, and the others none.
///
/// The rate is the recording's own, divided by a whole number where that brings it nearer to 30 a
/// second and not below 24. Only points that are a `Joint` are kept, or the six body parts.
[[nodiscard]] PoseTrack to_body_track(const PoseTrack& trusted);

}  // namespace kinfant::cleaning
