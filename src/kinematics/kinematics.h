#pragma once

#include "kinfant/kinematics.h"

namespace kinfant::kinematics {

struct MeasureOptions {
  std::optional<PoseTrack> limb_ends;  // From `to_limb_end_track`.
  bool intervals = false;
};

/// Measures the movement in a track from `to_body_track`. Missing samples enter no measure.
/// Six body parts give only the limbs' activity and the measures of the frame differences.
/// `motion` is from `to_body_motion`; without it the frame-difference measures are empty.
[[nodiscard]] Kinematics measure_body_track(const PoseTrack& body, const MotionSignal& motion = {},
                                            const MeasureOptions& options = {});

/// Only that member of what `measure_body_track` gives, which is far quicker.
[[nodiscard]] std::vector<Series> limb_activity(const PoseTrack& body);

}  // namespace kinfant::kinematics
