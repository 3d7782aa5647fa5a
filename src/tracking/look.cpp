#include "tracking/look.h"

namespace kinfant::tracking {

Pose best_pose(std::span<const Peak> peaks) {
  Pose pose;
  for (const Peak& peak : peaks) {
    if (!(pose[peak.joint].confidence >= peak.score)) {
      pose[peak.joint] = keypoint_at(peak.position.point(), peak.score);
    }
  }
  return pose;
}

std::vector<Peak> peaks_of(const Pose& pose) {
  std::vector<Peak> peaks;
  for (int joint = 0; joint < kJointCount; ++joint) {
    if (pose[joint].present()) {
      peaks.push_back({static_cast<Joint>(joint), SmallPoint::of(pose[joint].position()),
                       static_cast<float>(pose[joint].confidence)});
    }
  }
  return peaks;
}

}  // namespace kinfant::tracking
