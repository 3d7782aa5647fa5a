#pragma once

#include <optional>

#include "kinfant/recording.h"

namespace kinfant::cleaning {

/// `to_body_track` of the trusted poses, with each wrist and ankle replaced by the path that the
/// optical flow gives its hand or foot. That is missing wherever the joint or the flow is. Nothing
/// if the signal has no such flow.
[[nodiscard]] std::optional<PoseTrack> to_limb_end_track(const MotionSignal& motion,
                                                         const PoseTrack& trusted);

}  // namespace kinfant::cleaning
