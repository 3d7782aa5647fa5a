#pragma once

#include <vector>

#include "cleaning/incident.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

struct Screened {
  PoseTrack track;              // Sides are repaired; stray joints and faulty frames are missing.
  std::vector<JointSet> shown;  // Per frame, the limb joints that the tracker gave.
  std::vector<Fault> faults;    // Per frame.
  std::vector<Incident> joint_incidents;
};

/// Judges every frame and every joint.
[[nodiscard]] Screened screen(PoseTrack track);

/// The track with the frames outside the stretches, which are in order, emptied.
[[nodiscard]] PoseTrack only_during(PoseTrack track, std::span<const Stretch> stretches);

}  // namespace kinfant::cleaning
