#pragma once

#include <span>
#include <vector>

#include "core/pose.h"

// What a body's poses say about it: whether it is an infant's or an adult's, and whether it moves.

namespace kinfant::subject {

/// Below this, a body is clearly built like an infant.
inline constexpr double kInfantBuild = 0.5;

/// From here up, a body is taken for an adult's, unless the user says that it is the infant.
inline constexpr double kAdultBuild = 0.7;

/// How grown-up a body's proportions are over these poses: 0 for a typical infant's, 1 for a
/// typical adult's. Joints under `min_score` do not count, and `Joint::kHead` must be the crown or
/// missing. NaN if too few joints are seen to tell.
[[nodiscard]] double build_of(std::span<const Pose> poses, double min_score = 0);

/// Per frame, whether the ten seconds around it show a body that no perspective makes of an infant,
/// whatever the user says. Frames whose trunk length is NaN have no say.
[[nodiscard]] std::vector<bool> unmistakably_adult(const PoseTrack& track,
                                                   std::span<const double> trunks_px);

/// How far the most active wrist or ankle ranges, in trunks; NaN if none is seen with the trunk. It
/// is measured against the trunk, so a moving camera adds nothing.
[[nodiscard]] double reach_of(std::span<const Pose> poses);

/// The trunk length of an infant with these bones, which is known even without a trunk.
[[nodiscard]] double trunk_by_bones_px(const Pose& pose);

}  // namespace kinfant::subject
