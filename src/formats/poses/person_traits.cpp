#include "formats/poses/person_traits.h"

#include <algorithm>

#include "formats/poses/link_people.h"

namespace kinfant::formats {
namespace {

using enum Joint;

/// A distance between joints, and roughly what it is in an infant, in trunk lengths.
struct Span {
  Joint from;
  Joint to;
  double infant_length;
};

constexpr Span kTrunk = {kLeftShoulder, kLeftHip, 1};
constexpr Span kThigh = {kLeftHip, kLeftKnee, 0.55};
constexpr Span kShank = {kLeftKnee, kLeftAnkle, 0.55};
constexpr Span kEars = {kLeftEar, kRightEar, 0.6};
constexpr std::array kSizeSpans = {kTrunk,
                                   kThigh,
                                   kShank,
                                   Span{kLeftShoulder, kRightShoulder, 0.7},
                                   Span{kLeftHip, kRightHip, 0.45},
                                   Span{kLeftShoulder, kLeftElbow, 0.5},
                                   Span{kLeftElbow, kLeftWrist, 0.45}};

/// An adult's, as multiples of an infant's with the same trunk.
constexpr double kAdultLegs = 1.5;
constexpr double kAdultHead = 0.5;

/// Of the finite values; NaN if there are none.
double quantile(std::vector<double> values, double share) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) {
    return kMissing;
  }
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

Point centre_of(std::span<const Keypoint> pose, const std::vector<int>& points) {
  Point sum = {0, 0};
  int count = 0;
  for (const int index : points) {
    if (pose[index].present()) {
      sum = sum + pose[index].position();
      ++count;
    }
  }
  return count == 0 ? Point() : sum / count;
}

/// Measures distances between a person's joints, in a sample of the poses.
struct Ruler {
  const std::vector<int>& entries;
  const Detections& detections;
  const Skeleton& skeleton;

  [[nodiscard]] std::vector<double> lengths(Joint from, Joint to) const {
    constexpr std::size_t kEnoughPoses = 300;
    std::vector<double> found;
    const bool measurable = skeleton.has(from) && skeleton.has(to);
    for (std::size_t i = 0; measurable && i < entries.size();
         i += 1 + entries.size() / kEnoughPoses) {
      const Keypoint& a = detections.pose(entries[i])[skeleton.index(from)];
      const Keypoint& b = detections.pose(entries[i])[skeleton.index(to)];
      if (is_reliable(a) && is_reliable(b) && distance(a.position(), b.position()) > 0) {
        found.push_back(distance(a.position(), b.position()));
      }
    }
    return found;
  }

  /// The trunk length that the span implies, by its longer side, which is less foreshortened.
  [[nodiscard]] double size_by(const Span& span) const {
    return std::fmax(quantile(lengths(span.from, span.to), 0.5),
                     quantile(lengths(opposite(span.from), opposite(span.to)), 0.5)) /
           span.infant_length;
  }
};

double adultness(const Ruler& ruler) {
  const double trunk = ruler.size_by(kTrunk);
  const double legs = (ruler.size_by(kThigh) + ruler.size_by(kShank)) / 2 / trunk;
  const double head = ruler.size_by(kEars) / trunk;
  const double by_legs = std::clamp((legs - 1) / (kAdultLegs - 1), 0.0, 1.0);
  const double by_head = std::clamp((head - 1) / (kAdultHead - 1), 0.0, 1.0);
  return std::isnan(by_legs + by_head) ? std::fmax(by_legs, by_head) : (by_legs + by_head) / 2;
}

}  // namespace

PersonTraits traits_of(const std::vector<int>& entries, const Detections& detections,
                       const Skeleton& skeleton) {
  const std::vector<int> points = telling_points(skeleton);
  const Ruler ruler = {entries, detections, skeleton};
  PersonTraits traits = {.adultness = adultness(ruler),
                         .centre = centre_of(detections.pose(entries.front()), points)};
  for (const int entry : entries) {
    for (const int index : points) {
      const Keypoint& point = detections.pose(entry)[index];
      traits.presence += point.present() ? std::fmin(point.confidence, 1) : 0;
    }
  }
  std::vector<double> sizes;
  sizes.reserve(kSizeSpans.size());
  for (const Span& span : kSizeSpans) {
    sizes.push_back(ruler.size_by(span));
  }
  traits.size = quantile(sizes, 0.5);
  for (const Limb& limb : kLimbs) {
    // Measured to the far side of the trunk, so that a straight limb's swing counts too.
    const std::vector<double> reach = ruler.lengths(opposite(limb.proximal), limb.distal);
    traits.movement =
        std::fmax(traits.movement, (quantile(reach, 0.9) - quantile(reach, 0.1)) / traits.size);
  }
  return traits;
}

double distance_to_person(Point point, const std::vector<int>& entries,
                          const Detections& detections, const Skeleton& skeleton) {
  constexpr std::size_t kFirstPoses = 30;
  constexpr double kReach = 1.25;  // Times the furthest point's distance from the centre.
  const std::vector<int> points = telling_points(skeleton);
  std::vector<double> distances;
  for (std::size_t i = 0; i < std::min(kFirstPoses, entries.size()); ++i) {
    const std::span<const Keypoint> pose = detections.pose(entries[i]);
    const Point centre = centre_of(pose, points);
    double nearest = distance(point, centre);
    double furthest = 0;
    for (const int index : points) {
      nearest = std::fmin(nearest, distance(point, pose[index].position()));
      furthest = std::fmax(furthest, distance(centre, pose[index].position()));
    }
    distances.push_back(distance(point, centre) <= kReach * furthest ? nearest : kMissing);
  }
  return quantile(distances, 0.5);
}

}  // namespace kinfant::formats
