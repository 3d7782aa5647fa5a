#pragma once

#include <array>

#include "kinfant/pose_track.h"

namespace kinfant {

/// One value for each `Joint`.
template <typename T>
struct PerJoint : std::array<T, kJointCount> {
  using std::array<T, kJointCount>::operator[];
  T& operator[](Joint joint) { return (*this)[static_cast<int>(joint)]; }
  const T& operator[](Joint joint) const { return (*this)[static_cast<int>(joint)]; }
};

/// One body in one picture, in the picture's pixels.
using Pose = PerJoint<Keypoint>;

/// The line from the mid-hip to the mid-shoulder, whose length is the trunk's.
struct Spine {
  Point hips;
  Point shoulders;

  [[nodiscard]] bool present() const { return hips.present() && shoulders.present(); }
  [[nodiscard]] Point centre() const { return midpoint(hips, shoulders); }
  [[nodiscard]] Point up() const { return shoulders - hips; }
  [[nodiscard]] double length() const { return norm(up()); }

  /// How far it is turned clockwise from head-up.
  [[nodiscard]] double angle_rad() const { return std::atan2(up().x, -up().y); }
};

[[nodiscard]] Spine spine_of(const Pose& pose);

/// How sure a tracker is that this is a body: the mean of the eight best limb joints' scores,
/// so that legs out of view or a blurred face do not count against it.
[[nodiscard]] double body_score(const Pose& pose);

}  // namespace kinfant
