#pragma once

#include <vector>

#include "kinematics/frame_difference.h"
#include "kinematics/joint_signals.h"
#include "kinematics/kinematics.h"

namespace kinfant {

/// Every measure of `measure_catalogue`, in its order. `angles_deg` is from `joint_angles_deg`.
[[nodiscard]] std::vector<Measure> take_measures(const BodySignals& body,
                                                 const std::vector<Series>& angles_deg,
                                                 const MotionSummary& motion);

/// The same list for a track without joints: only the frame differences' measures have values.
[[nodiscard]] std::vector<Measure> take_frame_difference_measures(const MotionSummary& motion);

}  // namespace kinfant
