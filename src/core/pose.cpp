#include "core/pose.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace kinfant {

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
  return std::accumulate(scores.begin(), scores.begin() + kCounted, 0.0) / kCounted;
}

}  // namespace kinfant
