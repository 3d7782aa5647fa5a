#pragma once

#include "cleaning/assess.h"
#include "cleaning/usable_time.h"

namespace kinfant::cleaning {

/// The trusted track, usable time and findings of a track that has the twelve limb joints, and
/// frames enough to judge. The verdict is left to `assess_track`.
[[nodiscard]] Assessment examine_joints(PoseTrack seen, UsableTimeOptions timing,
                                        std::optional<Point> picture_size);

}  // namespace kinfant::cleaning
