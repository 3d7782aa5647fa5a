#pragma once

#include "cleaning/incident.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

/// Undoes a tracker's exchanges of left and right.
///
/// Two joints that trade places from one frame to the next, and back within two seconds, are
/// exchanged again in between. Where they trade places only once, the limbs are removed for as long
/// as they lie crossed. Limbs that cross by moving are left alone, as is a reversed trunk.
[[nodiscard]] Mended repair_side_swaps(PoseTrack track);

}  // namespace kinfant::cleaning
