#include "formats/poses/anatomy.h"

#include <algorithm>
#include <array>

#include "formats/poses/link_people.h"

namespace kinfant::formats {
namespace {

using enum Joint;

/// A distance between joints, and its mirror image, in an infant as seen from above. Its logarithm
/// spreads further below the usual value than above it where the bone can point at the camera.
struct Distance {
  Joint from;
  Joint to;
  double usual_trunks;
  double spread_below;
  double spread_above;
};

constexpr auto kDistances = std::to_array<Distance>({
    {kLeftShoulder, kRightShoulder, 0.7, 0.3, 0.2},
    {kLeftHip, kRightHip, 0.45, 0.3, 0.25},
    {kLeftShoulder, kLeftHip, 1, 0.13, 0.13},
    {kLeftShoulder, kRightHip, 1.15, 0.13, 0.13},
    {kLeftShoulder, kLeftElbow, 0.5, 0.4, 0.2},
    {kLeftElbow, kLeftWrist, 0.45, 0.55, 0.2},
    {kLeftHip, kLeftKnee, 0.55, 0.45, 0.3},
    {kLeftKnee, kLeftAnkle, 0.55, 0.45, 0.3},
    {kLeftEye, kRightEye, 0.22, 0.5, 0.3},
    {kLeftEar, kRightEar, 0.55, 0.4, 0.25},
    {kNose, kLeftEye, 0.16, 0.5, 0.35},
    {kLeftEye, kLeftEar, 0.25, 0.6, 0.35},
    {kNose, kLeftShoulder, 0.52, 0.35, 0.25},
    {kNose, kLeftHip, 1.35, 0.15, 0.15},
});

/// Between any two points of a body.
constexpr double kChanceTrunks = 0.8;
constexpr double kChanceSpread = 0.7;

/// Together they bound what one distance can say for or against a skeleton.
constexpr double kMisplacedShare = 0.1;
constexpr double kMaxLikelihoodRatio = 20;

constexpr std::size_t kMinDistances = 8;
constexpr std::size_t kEnoughPoses = 100;

struct Measured {
  const Distance* distance;
  double log_trunk;  // Of the body in which this would be the usual distance.

  [[nodiscard]] double weight() const {
    return std::pow(distance->spread_below + distance->spread_above, -2);
  }
};

/// `scale` multiplies x and y. Points that coincide are a script's stand-ins, and say nothing.
std::vector<Measured> measure(const Detections& detections, int entry, const Skeleton& skeleton,
                              Point scale, bool with_depth) {
  const std::span<const Keypoint> pose = detections.pose(entry);
  std::vector<Measured> measured;
  const auto add = [&](const Distance& distance, Joint from, Joint to) {
    if (!skeleton.has(from) || !skeleton.has(to)) {
      return;
    }
    const int a = skeleton.index(from);
    const int b = skeleton.index(to);
    const double along_z = with_depth ? detections.z(entry, a) - detections.z(entry, b) : 0;
    const double length =
        std::hypot(scale.x * (pose[a].x - pose[b].x), scale.y * (pose[a].y - pose[b].y), along_z);
    if (is_reliable(pose[a]) && is_reliable(pose[b]) && length > 0) {
      measured.push_back({&distance, std::log(length) - std::log(distance.usual_trunks)});
    }
  };
  for (const Distance& distance : kDistances) {
    add(distance, distance.from, distance.to);
    if (distance.to != opposite(distance.from)) {
      add(distance, opposite(distance.from), opposite(distance.to));
    }
  }
  return measured;
}

/// The weighted median of what each distance implies.
double log_trunk_of(std::vector<Measured> measured) {
  std::ranges::sort(measured, {}, &Measured::log_trunk);
  double left = 0;
  for (const Measured& one : measured) {
    left += one.weight() / 2;
  }
  for (const Measured& one : measured) {
    left -= one.weight();
    if (left <= 0) {
      return one.log_trunk;
    }
  }
  return kMissing;
}

double evidence_of(const std::vector<Measured>& measured) {
  const double log_trunk = log_trunk_of(measured);
  double evidence = 0;
  for (const Measured& one : measured) {
    const Distance& usual = *one.distance;
    const double off = one.log_trunk - log_trunk;
    const double in_body = off / (off < 0 ? usual.spread_below : usual.spread_above);
    const double by_chance = (off + std::log(usual.usual_trunks / kChanceTrunks)) / kChanceSpread;
    const double ratio = 2 * kChanceSpread / (usual.spread_below + usual.spread_above) *
                         std::exp((by_chance * by_chance - in_body * in_body) / 2);
    evidence +=
        std::log(kMisplacedShare + (1 - kMisplacedShare) * std::min(ratio, kMaxLikelihoodRatio));
  }
  return evidence;
}

AnatomyFit fit_at(const Detections& detections, const Skeleton& skeleton, Point scale,
                  bool with_depth) {
  const std::size_t count = detections.entries().size();
  std::vector<AnatomyFit> fits;
  // An odd step reaches both of two people who take turns in the file.
  for (std::size_t entry = 0; entry < count; entry += (count / kEnoughPoses) | 1U) {
    const std::vector<Measured> measured =
        measure(detections, static_cast<int>(entry), skeleton, scale, with_depth);
    if (measured.size() >= kMinDistances) {
      const double evidence = evidence_of(measured);
      fits.push_back({evidence, evidence / static_cast<double>(measured.size())});
    }
  }
  std::ranges::sort(fits, std::greater(), &AnatomyFit::evidence);
  return fits.empty() ? AnatomyFit() : fits[fits.size() / 4];
}

}  // namespace

AnatomyFit fit_in_picture(const Detections& detections, const Skeleton& skeleton,
                          std::optional<Point> picture_size) {
  AnatomyFit best = fit_at(detections, skeleton, {1, 1}, false);
  if (detections.holds_fractions()) {
    for (const Point shape : {Point{16, 9}, Point{9, 16}}) {
      best = better_fit(best, fit_at(detections, skeleton, picture_size.value_or(shape), false));
    }
  }
  return best;
}

AnatomyFit fit_in_space(const Detections& detections, const Skeleton& skeleton) {
  return detections.has_depth() ? fit_at(detections, skeleton, {1, 1}, true) : AnatomyFit();
}

AnatomyFit better_fit(const AnatomyFit& a, const AnatomyFit& b) {
  return b.is_known() && (!a.is_known() || b.evidence > a.evidence) ? b : a;
}

}  // namespace kinfant::formats
