#include "tracking/scene/build.h"

#include <algorithm>
#include <vector>

#include "numeric/statistics.h"

namespace kinfant {
namespace {

using enum Joint;

/// A length along some joints, in trunks, as the network sees it on infants and on adults.
struct Trait {
  std::vector<Joint> path;
  double infant;
  double adult;
  double weight;
};

const std::vector<Trait> kTraits = {
    {{kLeftHip, kLeftKnee, kLeftAnkle}, 1.05, 1.55, 1},
    {{kRightHip, kRightKnee, kRightAnkle}, 1.05, 1.55, 1},
    {{kLeftShoulder, kLeftElbow, kLeftWrist}, 0.75, 1.0, 0.4},
    {{kRightShoulder, kRightElbow, kRightWrist}, 0.75, 1.0, 0.4},
    {{kNeck, kHead}, 0.69, 0.46, 2},
    // Counts for less, since a blurred or turned face looks narrow.
    {{kLeftEar, kRightEar}, 0.57, 0.28, 0.7},
};

double length_in_trunks(const Pose& pose, const Trait& trait) {
  if (!std::ranges::all_of(trait.path, [&](Joint joint) { return confident(pose[joint]); })) {
    return kMissing;
  }
  double length = 0;
  for (std::size_t i = 1; i < trait.path.size(); ++i) {
    length += distance(pose[trait.path[i - 1]].position(), pose[trait.path[i]].position());
  }
  return length / spine_of(pose).length();
}

}  // namespace

double build_of(std::span<const Pose> poses) {
  double sum = 0;
  double weight = 0;
  std::vector<double> lengths(poses.size());
  for (const Trait& trait : kTraits) {
    std::ranges::transform(poses, lengths.begin(),
                           [&](const Pose& pose) { return length_in_trunks(pose, trait); });
    const double growth = (median(lengths) - trait.infant) / (trait.adult - trait.infant);
    if (std::isfinite(growth)) {
      sum += trait.weight * std::clamp(growth, -0.5, 1.5);
      weight += trait.weight;
    }
  }
  return weight >= 1 ? sum / weight : kMissing;
}

}  // namespace kinfant
