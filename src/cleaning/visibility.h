#pragma once

#include <span>
#include <vector>

#include "cleaning/incident.h"
#include "core/pose_track.h"

// Which joints were in view, and whether that is enough.

namespace kinfant {

/// How many of the elbows, wrists, knees and ankles the frame has.
[[nodiscard]] int moving_joints_in(const PoseTrack& track, int frame);

/// Whether the frame has three of the trunk's joints and half of the elbows, wrists, knees and
/// ankles, so that a hidden hand, or both legs, leave the rest to be measured.
[[nodiscard]] bool enough_in_view(const PoseTrack& track, int frame);

/// The track without joints that show in fewer than half of the infant's frames in the second
/// around: such glimpses are guesses, and bridging them would invent a path.
[[nodiscard]] PoseTrack without_glimpses(PoseTrack track);

/// The limb joints that are missing in most of those `frames` that show the infant.
[[nodiscard]] JointSet mostly_missing(const PoseTrack& track, Run frames);

/// Each time that a limb joint, other than those `ignored`, is missing for a second or more of
/// the `usable` time.
[[nodiscard]] std::vector<Incident> hidden_joints(const PoseTrack& track,
                                                  std::span<const Stretch> usable,
                                                  JointSet ignored);

}  // namespace kinfant
