#pragma once

#include "cleaning/assess.h"
#include "cleaning/usable_time.h"

namespace kinfant::cleaning {

/// The trusted track, usable time and findings of six body parts in the order of `kBodySegments`. A
/// frame is sound with the head, the trunk and two limbs. The verdict is left to `assess_track`.
[[nodiscard]] Assessment examine_segments(PoseTrack seen, UsableTimeOptions timing);

}  // namespace kinfant::cleaning
