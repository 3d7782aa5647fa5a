#pragma once

#include <deque>

#include "tracking/flow/joint_flow.h"
#include "tracking/pose.h"

namespace kinfant {

/// All that was seen of one body in one frame, in the picture's pixels.
struct Observation {
  double time_s = 0;
  double trunk_px = 0;   // The body's scale, smoothed.
  Pose anchors;          // The network's confident joints; all missing except on a keyframe.
  PerJoint<Step> steps;  // From the previous frame to this one.
};

/// One for each of a run of consecutive frames.
using Observations = std::deque<Observation>;

}  // namespace kinfant
