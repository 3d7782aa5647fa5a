#pragma once

#include "kinfant/pose_track.h"
#include "kinfant/recording.h"

namespace kinfant::cleaning {

/// The signal with its centroids in the infant's own frame and in trunk lengths, as in
/// `to_body_track`, and missing wherever `trusted` has no trunk. It keeps the video's frames.
[[nodiscard]] MotionSignal to_body_motion(MotionSignal motion, const PoseTrack& trusted);

}  // namespace kinfant::cleaning
