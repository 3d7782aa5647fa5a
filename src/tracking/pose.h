#pragma once

#include "core/pose.h"

namespace kinfant::tracking {

/// Below this score the network is wrong about a joint more often than right.
inline constexpr double kMinJointScore = 0.3;

/// From this score up it is nearly always right.
inline constexpr double kSureJointScore = 0.5;

[[nodiscard]] inline bool confident(const Keypoint& keypoint) {
  return keypoint.present() && keypoint.confidence >= kMinJointScore;
}

/// Whether it is an elbow, a wrist, a knee or an ankle.
[[nodiscard]] bool on_limb(Joint joint);

/// To a thousandth, which halves the pose file.
[[nodiscard]] double rounded(double value);
[[nodiscard]] Keypoint rounded(const Keypoint& keypoint);

/// A joint at a time from `frame` up to the next, on a cubic curve. Missing if it is in either.
[[nodiscard]] Keypoint between_frames(const PoseTrack& track, int frame, int joint, double time_s);

/// The same pose with the names of left and right exchanged.
[[nodiscard]] Pose swap_sides(const Pose& pose);

}  // namespace kinfant::tracking
