#include "tracking/pose.h"

#include <algorithm>
#include <functional>
#include <span>

#include "numeric/statistics.h"

namespace kinfant::tracking {

bool on_limb(Joint joint) {
  return std::ranges::any_of(
      kLimbs, [joint](const Limb& limb) { return joint == limb.middle || joint == limb.distal; });
}

Spine spine_of(const Pose& pose) {
  using enum Joint;
  return {.hips = midpoint(pose[kLeftHip].position(), pose[kRightHip].position()),
          .shoulders = midpoint(pose[kLeftShoulder].position(), pose[kRightShoulder].position())};
}

double body_score(const Pose& pose) {
  constexpr int kCounted = 8;
  std::array<double, kLimbJoints.size()> scores{};
  std::ranges::transform(kLimbJoints, scores.begin(), [&](Joint joint) {
    return pose[joint].present() ? pose[joint].confidence : 0;
  });
  std::ranges::sort(scores, std::greater());
  return numeric::mean(std::span(scores).first(kCounted));
}

Pose swap_sides(const Pose& pose) {
  Pose swapped;
  for (int joint = 0; joint < kJointCount; ++joint) {
    swapped[joint] = pose[opposite(static_cast<Joint>(joint))];
  }
  return swapped;
}

}  // namespace kinfant::tracking
