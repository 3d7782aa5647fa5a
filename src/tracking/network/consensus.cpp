#include "tracking/network/consensus.h"

namespace kinfant::tracking {
namespace {

struct Cluster {
  Point weighted_sum{0, 0};
  double weight = 0;
  double score_sum = 0;
};

Cluster cluster_at(Point centre, std::span<const Pose> estimates, int joint, double radius_px) {
  Cluster cluster;
  for (const Pose& estimate : estimates) {
    const Keypoint& keypoint = estimate[joint];
    const double radii = distance(keypoint.position(), centre) / radius_px;
    if (std::isfinite(radii)) {
      const double score = keypoint.confidence * std::exp(-0.5 * radii * radii);
      const double weight = score * keypoint.confidence;
      cluster.weighted_sum = cluster.weighted_sum + weight * keypoint.position();
      cluster.weight += weight;
      cluster.score_sum += score;
    }
  }
  return cluster;
}

}  // namespace

Pose consensus(std::span<const Pose> estimates, double radius_px) {
  Pose pose;
  for (int joint = 0; joint < kJointCount; ++joint) {
    Cluster best;
    for (const Pose& estimate : estimates) {
      const Cluster cluster = cluster_at(estimate[joint].position(), estimates, joint, radius_px);
      if (cluster.weight > best.weight) {
        best = cluster;
      }
    }
    if (best.weight > 0) {
      pose[joint] = keypoint_at(best.weighted_sum / best.weight, best.score_sum / estimates.size());
    }
  }
  return pose;
}

}  // namespace kinfant::tracking
