#include "tracking/scene/build.h"

#include <algorithm>
#include <vector>

#include "numeric/statistics.h"

namespace kinfant::tracking {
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
    {{kNeck, kHead}, 0.66, 0.43, 2},
    {{kLeftHip, kRightHip}, 0.44, 0.29, 1.5},
    {{kLeftHip, kLeftKnee, kLeftAnkle}, 1.1, 1.45, 0.5},
    {{kRightHip, kRightKnee, kRightAnkle}, 1.1, 1.45, 0.5},
    {{kLeftHip, kLeftKnee}, 0.52, 0.73, 0.5},
    {{kRightHip, kRightKnee}, 0.52, 0.73, 0.5},
    // Counts for little, since a blurred or turned face looks narrow.
    {{kLeftEar, kRightEar}, 0.55, 0.26, 0.7},
};

// No one trait may decide: an infant on its side has narrow hips too.
constexpr double kMinWeight = 2.1;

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
    const double growth = (numeric::median(lengths) - trait.infant) / (trait.adult - trait.infant);
    if (std::isfinite(growth)) {
      sum += trait.weight * std::clamp(growth, -0.5, 1.5);
      weight += trait.weight;
    }
  }
  return weight >= kMinWeight ? sum / weight : kMissing;
}

}  // namespace kinfant::tracking
