#pragma once

#include <vector>

#include "kinematics/frame_difference.h"
#include "kinematics/joint_signals.h"
#include "kinematics/kinematics.h"

namespace kinfant::kinematics {

/// What the measures are taken from.
struct MeasureSources {
  const BodySignals& body;                // Of the track's `measurable_track`.
  const std::vector<Series>& angles_deg;  // From `joint_angles_deg`, of the same.
  const MotionSummary& motion;
  double tracking_noise = kMissing;
  double moving_share = kMissing;
};

/// Every measure of `measure_catalogue`, in its order.
[[nodiscard]] std::vector<Measure> take_measures(const MeasureSources& sources);

/// The same list for a track without joints: only the frame differences' measures have values.
[[nodiscard]] std::vector<Measure> take_frame_difference_measures(const MotionSummary& motion);

}  // namespace kinfant::kinematics
