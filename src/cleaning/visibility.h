#pragma once

#include <span>
#include <vector>

#include "cleaning/incident.h"
#include "kinfant/pose_track.h"

// Which joints were in view, and whether that is enough.

namespace kinfant::cleaning {

/// Per frame, the limb joints that are present.
[[nodiscard]] std::vector<JointSet> joints_shown(const PoseTrack& track);

/// How many of them are elbows, wrists, knees or ankles.
[[nodiscard]] int moving_joint_count(JointSet shown);

/// Whether they are three of the trunk's joints and half of the others, so that a hidden hand, or
/// both legs, leave the rest to be measured.
[[nodiscard]] bool enough_in_view(JointSet shown);

/// The track without joints that show in fewer than half of the infant's frames in the second
/// around: such glimpses are guesses, and bridging them would invent a path.
[[nodiscard]] PoseTrack without_glimpses(PoseTrack track);

/// The limb joints that are missing in most of the frames that show any.
[[nodiscard]] JointSet mostly_missing(std::span<const JointSet> shown);

/// Each time that a limb joint, other than those `ignored`, is missing for a second or more of
/// the `usable` time.
[[nodiscard]] std::vector<Incident> hidden_joints(std::span<const JointSet> shown,
                                                  std::span<const double> times_s,
                                                  std::span<const Stretch> usable,
                                                  JointSet ignored);

}  // namespace kinfant::cleaning
