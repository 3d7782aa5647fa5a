#include "tracking/network/visible_joints.h"

#include <algorithm>

namespace kinfant {
namespace {

// Distances from the picture's edge, in trunks.
constexpr double kOnEdge = 0.06;
constexpr double kNearEdge = 0.15;
constexpr double kClearOfEdge = 0.4;
constexpr double kFoldedDepth = 0.3;  // How far in the middle joint of a folded limb can lie.

constexpr double kMinScoreNearEdge = 0.55;

}  // namespace

Pose visible_joints(Pose pose, cv::Size picture, double trunk_px) {
  const auto depth = [&](const Keypoint& point) {
    return std::min({point.x + 0.5, point.y + 0.5, picture.width - 0.5 - point.x,
                     picture.height - 0.5 - point.y}) /
           trunk_px;
  };
  const auto sure = [&](const Keypoint& point) {
    return depth(point) > kOnEdge && point.confidence >= kMinScoreNearEdge;
  };
  for (const Limb& limb : kLimbs) {
    Keypoint& middle = pose[limb.middle];
    Keypoint& distal = pose[limb.distal];
    if (depth(middle) < kFoldedDepth && !(sure(middle) && sure(distal))) {
      middle = {};
      distal = {};
    }
  }
  for (Keypoint& point : pose) {
    const double clear =
        std::clamp((depth(point) - kNearEdge) / (kClearOfEdge - kNearEdge), 0.0, 1.0);
    const double needed = std::lerp(kMinScoreNearEdge, kMinJointScore, clear);
    if (!(depth(point) > kOnEdge && point.confidence >= needed)) {
      point = {};
    }
  }
  return pose;
}

}  // namespace kinfant
