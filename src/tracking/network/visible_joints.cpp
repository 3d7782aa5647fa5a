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

/// When it cannot find a limb, the network tends to put it on the other side's.
Pose without_doubles(const Pose& pose, double trunk_px) {
  constexpr double kSamePlace = 0.12;
  constexpr double kMinScoreOfDouble = 0.45;
  Pose kept = pose;
  for (const Limb& limb : kLimbs) {
    for (const Joint joint : {limb.middle, limb.distal}) {
      const Keypoint& other = pose[opposite(joint)];
      if (distance(pose[joint].position(), other.position()) < kSamePlace * trunk_px &&
          pose[joint].confidence < kMinScoreOfDouble) {
        kept[joint] = {};
      }
    }
  }
  return kept;
}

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
  return without_doubles(pose, trunk_px);
}

}  // namespace kinfant
