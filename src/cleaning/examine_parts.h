#pragma once

#include "cleaning/assess.h"
#include "cleaning/usable_time.h"

namespace kinfant {

/// The trusted track, usable time and findings of six body parts in the order of `kBodyParts`. A
/// frame is sound with the head, the trunk and two limbs. The verdict is left to `assess`.
[[nodiscard]] Assessment examine_parts(PoseTrack seen, UsableTimeOptions timing);

}  // namespace kinfant
