#pragma once

#include <vector>

#include "kinfant/finding.h"
#include "kinfant/recording.h"
#include "tracking/look.h"
#include "tracking/network/crop.h"
#include "tracking/solve/solve.h"

namespace kinfant::tracking {

/// What tells one body in a video from another.
struct BodySummary {
  Stretch stretch;     // While it was followed.
  Point first_centre;  // Of its trunk, in pixels.
  Point last_centre;
  double trunk_px = 0;
  double score = 0;  // The median `body_score` of its keyframes.
  double build = 0;  // See `build_of`.
  double reach = 0;  // How far its most active wrist or ankle ranged, in trunks, once solved.
  Pose first_pose;
};

/// One body, from when it was found until it was lost.
struct Tracklet {
  BodySummary body;
  Crop first_crop;
  Crop last_crop;
  int first_frame = 0;
  Observations observations;         // One for each frame from the first.
  std::vector<MotionSample> motion;  // Likewise.
  int unsteady_frames = 0;           // Those in which the camera moved.
  std::vector<KeptLook> looks;       // The latest, while the network may yet be adapted.
};

/// Moves the looks out of a tracklet, into one of only the stretch that they span, without motion.
[[nodiscard]] Tracklet take_looks(Tracklet& tracklet);

/// One of each for every tracklet.
struct SolvedBodies {
  std::vector<Solution> solutions;
  std::vector<BodySummary> summaries;
};

[[nodiscard]] SolvedBodies solve_bodies(std::span<const Tracklet> tracklets,
                                        const Progress& progress);

/// `BodySummary::reach`. It is measured against the trunk, so a moving camera adds nothing.
[[nodiscard]] double reach_of(std::span<const Pose> poses);

}  // namespace kinfant::tracking
