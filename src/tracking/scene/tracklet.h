#pragma once

#include <vector>

#include "kinfant/recording.h"
#include "subject/choose_infant.h"
#include "tracking/look.h"
#include "tracking/network/crop.h"
#include "tracking/solve/solve.h"

namespace kinfant::tracking {

/// One body, from when it was found until it was lost.
struct Tracklet {
  subject::Person body;  // Of one visit, and without its reach.
  Crop first_crop;
  Crop last_crop;
  int first_frame = 0;
  Observations observations;         // One for each frame from the first.
  std::vector<MotionSample> motion;  // Likewise.
  int unsteady_frames = 0;           // Those in which the camera moved.
  int drifting_frames = 0;           // See `viewpoint_drifts`.
  std::vector<KeptLook> looks;       // The latest, while the network may yet be adapted.
};

/// Moves the looks out of a tracklet, into one of only the stretch that they span, without motion.
[[nodiscard]] Tracklet take_looks(Tracklet& tracklet);

/// One of each for every tracklet.
struct SolvedBodies {
  std::vector<Solution> solutions;
  std::vector<subject::Person> summaries;
};

[[nodiscard]] SolvedBodies solve_bodies(std::span<const Tracklet> tracklets,
                                        const Progress& progress);

}  // namespace kinfant::tracking
