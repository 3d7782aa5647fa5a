#pragma once

#include <vector>

#include "cleaning/incident.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

/// Per frame, why it does not show a supine infant's trunk as the rest of the recording does, or
/// `Fault::kNone`. Single limbs are not judged here.
[[nodiscard]] std::vector<Fault> check_frames(const PoseTrack& track);

}  // namespace kinfant::cleaning
