#pragma once

#include <vector>

#include "cleaning/incident.h"
#include "core/pose_track.h"

namespace kinfant {

/// Per frame, why it does not show a supine infant's trunk as the rest of the recording does, or
/// `Fault::kNone`. Single limbs are not judged here.
[[nodiscard]] std::vector<Fault> check_frames(const PoseTrack& track);

}  // namespace kinfant
