#pragma once

#include <span>
#include <vector>

#include "kinfant/track_correction.h"
#include "tracking/observations.h"
#include "tracking/pose.h"

namespace kinfant::tracking {

/// From this doubt up, a joint is shown as uncertain.
inline constexpr double kUncertain = 0.5;

/// For each joint and frame: 0 where the network saw the joint clearly at its place on the track,
/// or a person has said where it is, and up to 1 where nothing bears that place out. NaN where the
/// joint is missing. It ranks places, and is no probability.
using Doubts = PerJoint<std::vector<double>>;

/// Without observations, it goes by the track's confidence alone.
[[nodiscard]] Doubts doubts_of(const PoseTrack& track, std::span<const Observations> observed,
                               std::span<const TrackCorrection> corrections);

/// A joint that is worth a look.
struct DoubtfulMoment {
  int frame = 0;
  Joint joint{};
  double doubt = 0;
};

/// The most doubtful first, and a second or more apart. A gap in a limb joint counts once, at its
/// middle, unless a person has hidden the joint there.
[[nodiscard]] std::vector<DoubtfulMoment> doubtful_moments(
    const PoseTrack& track, const Doubts& doubts, std::span<const TrackCorrection> corrections);

}  // namespace kinfant::tracking
