#pragma once

#include "cleaning/trunk.h"

namespace kinfant::cleaning {

/// `fit_body_frames` for a track of six body parts. The trunk's centre is at (0, -0.5) in every
/// frame that has it and the head.
///
/// The direction and the scale come from the head, averaged over ten seconds: it moves by itself,
/// which must not pass for a movement of every limb. So only a slow turn or zoom is removed.
[[nodiscard]] std::vector<std::optional<BodyFit>> fit_segment_frames(const PoseTrack& track);

}  // namespace kinfant::cleaning
