#pragma once

#include <vector>

#include "kinematics/frame_difference.h"
#include "kinematics/joint_signals.h"
#include "kinematics/kinematics.h"
#include "kinematics/small_movements.h"

namespace kinfant::kinematics {

/// What the measures are taken from.
struct MeasureSources {
  const BodySignals& body;                // Of the track's `measurable_track`.
  const std::vector<Series>& angles_deg;  // From `joint_angles_deg`, of the same.
  const MotionSummary& motion;
  const DirectionVariety& variety;
  double tracking_noise = kMissing;
  numeric::Replicates moving_share;
};

/// Every measure of `measure_catalogue`, in its order, with an interval if the signals have blocks.
[[nodiscard]] std::vector<Measure> take_measures(const MeasureSources& sources);

/// The same list for a track without joints: only the frame differences' measures have values.
[[nodiscard]] std::vector<Measure> take_frame_difference_measures(const MotionSummary& motion);

}  // namespace kinfant::kinematics
