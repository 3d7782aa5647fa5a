#pragma once

#include <vector>

#include "core/finding.h"
#include "core/motion_signal.h"
#include "tracking/pose.h"

namespace kinfant {

/// What tells one body in a video from another.
struct BodySummary {
  Stretch stretch;     // While it was followed.
  Point first_centre;  // Of its trunk, in pixels.
  Point last_centre;
  double trunk_px = 0;
  double score = 0;  // The median `body_score` of its keyframes.
  double build = 0;  // See `build_of`.
  double reach = 0;  // How far its most active wrist or ankle ranged, in trunks.
  Pose first_pose;
};

/// One body, from when it was found until it was lost.
struct Tracklet {
  BodySummary body;
  double unsteady_share = 0;  // Of its frames, those in which the camera moved.
  int first_frame = 0;
  std::vector<Pose> poses;           // One for each frame from the first.
  std::vector<MotionSample> motion;  // Likewise.
};

/// `BodySummary::reach`. It is measured against the trunk, so a moving camera adds nothing.
[[nodiscard]] double reach_of(std::span<const Pose> poses);

}  // namespace kinfant
