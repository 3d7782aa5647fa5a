#include "tracking/accuracy.h"

#include <algorithm>

#include "numeric/statistics.h"
#include "tracking/pose.h"

namespace kinfant {
namespace {

Pose limbs_of(const ImagePoses& poses, std::size_t index) {
  Pose pose;
  for (const Joint joint : kLimbJoints) {
    if (poses.skeleton.has(joint)) {
      pose[joint] = poses.poses[index].keypoints[poses.skeleton.index(joint)];
    }
  }
  return pose;
}

/// Unlike `median`, it counts infinite values.
double median_with_infinity(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? kMissing
                        : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

Accuracy accuracy_of(const ImagePoses& predictions, const ImagePoses& labels) {
  Accuracy accuracy;
  std::vector<double> errors;
  std::vector<double> hits;
  std::vector<double> confident_hits;
  PerJoint<std::vector<double>> hits_by_joint;
  for (std::size_t i = 0; i < labels.poses.size(); ++i) {
    const Pose truth = limbs_of(labels, i);
    const Pose found = limbs_of(predictions, i);
    const double trunk_px = spine_of(truth).length();
    if (!(trunk_px > 0)) {
      ++accuracy.poses_skipped;
      continue;
    }
    ++accuracy.poses;
    for (const Joint joint : kLimbJoints) {
      if (!truth[joint].present()) {
        continue;
      }
      errors.push_back(found[joint].present()
                           ? distance(found[joint].position(), truth[joint].position()) / trunk_px
                           : std::numeric_limits<double>::infinity());
      hits.push_back(errors.back() <= kPckThreshold ? 1 : 0);
      hits_by_joint[joint].push_back(hits.back());
      if (confident(found[joint])) {
        confident_hits.push_back(hits.back());
      }
    }
  }
  accuracy.joints = static_cast<int>(hits.size());
  accuracy.pck = mean(hits);
  accuracy.median_error = median_with_infinity(errors);
  accuracy.confident_share = static_cast<double>(confident_hits.size()) / hits.size();
  accuracy.confident_pck = mean(confident_hits);
  for (const Joint joint : kLimbJoints) {
    accuracy.pck_by_joint.push_back(mean(hits_by_joint[joint]));
  }
  return accuracy;
}

}  // namespace kinfant
