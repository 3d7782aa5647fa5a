#pragma once

#include "core/motion_signal.h"
#include "core/pose_track.h"

namespace kinfant {

/// The signal with its centroids in the infant's own frame and in trunk lengths, as in
/// `to_body_track`, and missing wherever `trusted` has no trunk. It keeps the video's frames.
[[nodiscard]] MotionSignal to_body_motion(MotionSignal motion, const PoseTrack& trusted);

}  // namespace kinfant
