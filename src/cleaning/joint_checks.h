#pragma once

#include "cleaning/incident.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

/// Removes joints that cannot be where the tracker put them: at the end of a bone much longer than
/// the recording's own, or after a jump that no movement leads up to. A short bone is no fault,
/// since a limb may point at the camera. A trunk far from its usual shape is removed whole.
[[nodiscard]] Mended remove_stray_joints(PoseTrack track);

}  // namespace kinfant::cleaning
