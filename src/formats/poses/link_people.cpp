#include "formats/poses/link_people.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/error.h"
#include "core/interrupt.h"

namespace kinfant::formats {
namespace {

constexpr double kMinConfidence = 0.2;

/// Two poses are of one person if half of their shared points lie within this many body radii of
/// each other, and their sizes differ by less than this factor. An adult is over twice an infant.
constexpr double kMaxShiftRadii = 0.6;
constexpr double kMaxSizeRatio = 1.5;

/// Added to a shift, so that of two people who fit, one seen just now and with the same id wins.
constexpr double kUnseenPenaltyRadii = 0.2;
constexpr double kOtherIdPenaltyRadii = 0.1;

/// How many people are remembered beyond those in view. It keeps the time linear.
constexpr std::size_t kMaxRemembered = 24;

/// The positions of the telling points; unreliable ones are missing.
using Shape = std::vector<Point>;

/// The root mean square distance of the present points from their centre.
double radius(const Shape& shape) {
  Point sum = {0, 0};
  double squares = 0;
  int count = 0;
  for (const Point point : shape) {
    if (point.present()) {
      sum = sum + point;
      squares += dot(point, point);
      ++count;
    }
  }
  return count == 0 ? 0 : std::sqrt(std::max(0.0, squares / count - dot(sum, sum) / count / count));
}

/// The median distance between shared points, in radii. NaN if the sizes differ too much.
double shift_radii(Shape a, Shape b) {
  const double scale = std::max(radius(a), radius(b));
  std::vector<double> distances;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i].present() && b[i].present()) {
      distances.push_back(distance(a[i], b[i]));
    } else {
      a[i] = b[i] = Point();
    }
  }
  const auto [small, large] = std::minmax({radius(a), radius(b)});
  if (distances.empty() || large > kMaxSizeRatio * small) {
    return kMissing;
  }
  const auto middle = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, middle);
  return *middle == 0 ? 0 : *middle / scale;
}

struct Sighting {
  int entry = 0;
  double strength = 0;
  Shape shape;
  Shape mirrored;  // With left and right exchanged, as trackers sometimes have them.

  [[nodiscard]] double shift_from(const Shape& other) const {
    return std::fmin(shift_radii(other, shape), shift_radii(other, mirrored));
  }
};

class Linker {
 public:
  Linker(const Detections& detections, const Skeleton& skeleton)
      : detections_(detections), points_(telling_points(skeleton)) {
    for (const int index : points_) {
      opposites_.push_back(skeleton.opposite(index));
    }
  }

  void add_frame(const std::vector<int>& entries) {
    const std::vector<Sighting> sightings = distinct_sightings(entries);
    std::vector<bool> placed(sightings.size());
    std::vector<bool> continued(known_.size());
    for (const auto& [cost, known, seen] : ranked_pairs(sightings)) {
      if (!continued[known] && !placed[seen]) {
        continued[known] = placed[seen] = true;
        extend(known_[known], sightings[seen]);
      }
    }
    for (std::size_t seen = 0; seen < sightings.size(); ++seen) {
      if (!placed[seen]) {
        known_.push_back({.person = people_.size(), .shape = sightings[seen].shape});
        people_.push_back({sightings[seen].entry});
      }
    }
    forget_the_least_seen(entries.front(), sightings.size() + kMaxRemembered);
  }

  [[nodiscard]] std::vector<std::vector<int>> finish() && { return std::move(people_); }

 private:
  struct Known {
    std::size_t person = 0;
    Shape shape;  // Each point where it was last seen, carried along with the body.
  };

  [[nodiscard]] const Detections::Entry& last_entry(const Known& known) const {
    return detections_.entries()[people_[known.person].back()];
  }

  [[nodiscard]] Sighting sighting_of(int entry) const {
    const std::span<const Keypoint> pose = detections_.pose(entry);
    const bool any_reliable =
        std::ranges::any_of(points_, [&](int index) { return is_reliable(pose[index]); });
    const auto position = [&](int index) {
      return !any_reliable || is_reliable(pose[index]) ? pose[index].position() : Point();
    };
    Sighting sighting = {.entry = entry};
    for (std::size_t i = 0; i < points_.size(); ++i) {
      sighting.shape.push_back(position(points_[i]));
      sighting.mirrored.push_back(position(opposites_[i]));
      sighting.strength +=
          sighting.shape[i].present() ? std::fmin(pose[points_[i]].confidence, 1) : 0;
    }
    return sighting;
  }

  [[nodiscard]] std::vector<Sighting> distinct_sightings(const std::vector<int>& entries) const {
    std::vector<Sighting> all;
    all.reserve(entries.size());
    for (const int entry : entries) {
      all.push_back(sighting_of(entry));
    }
    std::ranges::stable_sort(all, std::greater(), &Sighting::strength);
    std::vector<Sighting> distinct;
    for (Sighting& sighting : all) {
      if (std::ranges::none_of(distinct, [&](const Sighting& stronger) {
            return sighting.shift_from(stronger.shape) < kMaxShiftRadii;
          })) {
        distinct.push_back(std::move(sighting));
      }
    }
    return distinct;
  }

  /// Every known person and sighting that could be the same, best first.
  [[nodiscard]] std::vector<std::tuple<double, int, int>> ranked_pairs(
      const std::vector<Sighting>& sightings) const {
    std::vector<std::tuple<double, int, int>> pairs;
    for (int known = 0; known < std::ssize(known_); ++known) {
      const Detections::Entry& last = last_entry(known_[known]);
      for (int seen = 0; seen < std::ssize(sightings); ++seen) {
        const Detections::Entry& now = detections_.entries()[sightings[seen].entry];
        const double shift = sightings[seen].shift_from(known_[known].shape);
        if (shift < kMaxShiftRadii) {
          pairs.emplace_back(shift + (now.frame > last.frame + 1 ? kUnseenPenaltyRadii : 0) +
                                 (now.person != last.person ? kOtherIdPenaltyRadii : 0),
                             known, seen);
        }
      }
    }
    std::ranges::sort(pairs);
    return pairs;
  }

  void extend(Known& known, const Sighting& sighting) {
    people_[known.person].push_back(sighting.entry);
    Point moved = {0, 0};
    int shared = 0;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (const Point step = sighting.shape[i] - known.shape[i]; step.present()) {
        moved = moved + step;
        ++shared;
      }
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
      known.shape[i] = sighting.shape[i].present() ? sighting.shape[i]
                                                   : known.shape[i] + moved / std::max(shared, 1);
    }
  }

  void forget_the_least_seen(int any_entry_now, std::size_t kept) {
    if (known_.size() > kept) {
      const int now = detections_.entries()[any_entry_now].frame;
      std::ranges::stable_sort(known_, std::greater(), [&](const Known& known) {
        return std::pair(last_entry(known).frame == now, people_[known.person].size());
      });
      known_.resize(kept);
    }
  }

  const Detections& detections_;
  std::vector<int> points_;
  std::vector<int> opposites_;
  std::vector<Known> known_;
  std::vector<std::vector<int>> people_;
};

}  // namespace

bool is_reliable(const Keypoint& point) {
  return point.present() && !(point.confidence < kMinConfidence);
}

std::vector<int> telling_points(const Skeleton& skeleton) {
  constexpr std::size_t kEnoughJoints = 6;
  constexpr int kMostPoints = 40;
  std::vector<int> points;
  for (int joint = 0; joint < kJointCount; ++joint) {
    if (skeleton.has(static_cast<Joint>(joint))) {
      points.push_back(skeleton.index(static_cast<Joint>(joint)));
    }
  }
  if (points.size() < kEnoughJoints) {
    points.resize(std::min(skeleton.size(), kMostPoints));
    std::iota(points.begin(), points.end(), 0);
  }
  return points;
}

std::vector<std::vector<int>> entries_by_frame(const Detections& detections) {
  std::vector<std::vector<int>> frames(detections.frame_count());
  for (int entry = 0; entry < std::ssize(detections.entries()); ++entry) {
    const int frame = detections.entries()[entry].frame;
    std::vector<int>& entries = frames[frame - detections.first_frame()];
    entries.push_back(entry);
    if (std::ssize(entries) > kMaxPeoplePerFrame) {
      throw input_error("{}: frame {} holds more than {} people, which is the limit.",
                        detections.name(), frame, kMaxPeoplePerFrame);
    }
  }
  return frames;
}

std::vector<std::vector<int>> link_people(const Detections& detections, const Skeleton& skeleton) {
  Linker linker(detections, skeleton);
  for (const std::vector<int>& entries : entries_by_frame(detections)) {
    throw_if_interrupted();
    if (!entries.empty()) {
      linker.add_frame(entries);
    }
  }
  return std::move(linker).finish();
}

}  // namespace kinfant::formats
