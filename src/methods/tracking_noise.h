#pragma once

#include "kinfant/pose_track.h"

namespace kinfant::methods {

/// The measure `tracking_noise`, in trunk lengths. NaN for a track of six body segments.
[[nodiscard]] double tracking_noise(const PoseTrack& trusted);

}  // namespace kinfant::methods
