#include "formats/poses/find_people.h"

#include <algorithm>
#include <set>

#include "core/interrupt.h"
#include "formats/poses/link_people.h"
#include "formats/text.h"
#include "numeric/statistics.h"
#include "subject/build.h"

namespace kinfant::formats {
namespace {

/// The rest are ghosts, and choosing takes time by the square of their number.
constexpr std::size_t kMaxPeople = 2000;

/// One entry, measured.
struct SeenPose {
  int entry = 0;
  int slot = 0;  // Its frame, counted from the first.
  subject::Spot spot;
  double presence = 0;  // The sum of its confidences.
  bool has_trunk = false;
};
using SeenPoses = std::span<const SeenPose>;

template <typename Range, typename Value>
double median_over(const Range& items, Value value) {
  std::vector<double> values(items.size());
  std::ranges::transform(items, values.begin(), value);
  return numeric::median(values);
}

subject::Spot median_spot(SeenPoses seen) {
  return {{median_over(seen, [](const SeenPose& one) { return one.spot.centre.x; }),
           median_over(seen, [](const SeenPose& one) { return one.spot.centre.y; })},
          median_over(seen, [](const SeenPose& one) { return one.spot.trunk_px; })};
}

struct PeopleFinder {
  const Detections& detections;
  const Skeleton& skeleton;
  std::span<const double> times_s;
  std::vector<int> points = telling_points(skeleton);
  double step_s = times_s.size() > 1 ? times_s.back() / static_cast<double>(times_s.size() - 1) : 1;
  std::size_t window = std::clamp(std::lround(subject::kMinRivalryS / step_s), 5L, 120L);

  /// The reliable joints but for the head, which few tools put at the crown.
  [[nodiscard]] Pose joints_in(int entry) const {
    Pose pose;
    for (int index = 0; index < static_cast<int>(Joint::kHead); ++index) {
      if (const auto joint = static_cast<Joint>(index); skeleton.has(joint)) {
        const Keypoint& point = detections.pose(entry)[skeleton.index(joint)];
        pose[joint] = is_reliable(point)
                          ? keypoint_at(point.position(), std::fmin(point.confidence, 1))
                          : Keypoint();
      }
    }
    return pose;
  }

  [[nodiscard]] SeenPose measure(int entry) const {
    SeenPose seen = {entry, detections.entries()[entry].frame - detections.first_frame()};
    Point low;
    Point high;
    for (const int index : points) {
      const Keypoint& point = detections.pose(entry)[index];
      seen.presence += point.present() ? std::fmin(point.confidence, 1) : 0;
      low = {std::fmin(low.x, point.x), std::fmin(low.y, point.y)};
      high = {std::fmax(high.x, point.x), std::fmax(high.y, point.y)};
    }
    const Pose pose = joints_in(entry);
    const Spine spine = spine_of(pose);
    const double trunk_px = subject::trunk_by_bones_px(pose);
    seen.spot = {spine.present() ? spine.centre() : midpoint(low, high),
                 std::isnan(trunk_px) ? distance(low, high) : trunk_px};
    seen.has_trunk = spine.present();
    return seen;
  }

  /// The slots in which someone else takes over. Only poses with a trunk tell: the place and size
  /// of the others depend on which joints happen to be seen, and they are never measured.
  [[nodiscard]] std::set<int> changes_in(std::vector<SeenPose> poses) const {
    std::erase_if(poses, [](const SeenPose& one) { return !one.has_trunk; });
    const SeenPoses seen = poses;
    std::set<int> slots;
    for (std::size_t i = window; i + window <= seen.size(); ++i) {
      if (subject::displaced(seen[i - 1].spot, seen[i].spot) &&
          subject::displaced(median_spot(seen.subspan(i - window, window)),
                             median_spot(seen.subspan(i, window)))) {
        slots.insert(seen[i].slot);
        i += window - 1;
      }
    }
    return slots;
  }

  /// A sample of the poses, each the median of five, so that jitter does not pass for movement.
  [[nodiscard]] std::vector<Pose> steady_poses(SeenPoses seen) const {
    constexpr std::size_t kSampleSize = 300;
    std::vector<Pose> steady;
    std::vector<Pose> five(std::min<std::size_t>(5, seen.size()));
    for (std::size_t i = 0; i + five.size() <= seen.size(); i += 1 + seen.size() / kSampleSize) {
      std::ranges::transform(seen.subspan(i, five.size()), five.begin(),
                             [&](const SeenPose& one) { return joints_in(one.entry); });
      Pose& pose = steady.emplace_back();
      for (int joint = 0; joint < kJointCount; ++joint) {
        for (const auto part : {&Keypoint::x, &Keypoint::y, &Keypoint::confidence}) {
          pose[joint].*part = median_over(five, [&](const Pose& one) { return one[joint].*part; });
        }
      }
    }
    return steady;
  }

  [[nodiscard]] subject::Person body_of(SeenPoses seen) const {
    const std::vector<Pose> poses = steady_poses(seen);
    subject::Person body = {.score = median_over(poses, body_score),
                            .build = subject::build_of(poses),
                            .reach = subject::reach_of(poses)};
    for (const int index : points) {
      body.first_points.push_back(detections.pose(seen.front().entry)[index].position());
    }
    for (std::size_t begin = 0, end = 1; end <= seen.size(); ++end) {
      const int next = seen[end - 1].slot + 1;
      if (end == seen.size() || seen[end].slot != next) {
        const double next_s = next < std::ssize(times_s) ? times_s[next] : times_s.back() + step_s;
        body.visits.push_back(
            {{times_s[seen[begin].slot], std::nextafter(next_s, 0.0)},
             median_spot(seen.subspan(begin, std::min(window, seen.size() - begin))),
             median_spot(seen.first(end).last(std::min(window, end)))});
        begin = end;
      }
    }
    return body;
  }
};

}  // namespace

People find_people(const std::vector<std::vector<int>>& chains, const Detections& detections,
                   const Skeleton& skeleton, std::span<const double> times_s) {
  const PeopleFinder finder = {detections, skeleton, times_s};
  std::vector<std::vector<SeenPose>> measured(chains.size());
  std::vector<std::pair<double, SeenPoses>> pieces;  // With their presence.
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    std::ranges::transform(chains[chain], std::back_inserter(measured[chain]),
                           [&](int entry) { return finder.measure(entry); });
    const std::set<int> changes = finder.changes_in(measured[chain]);
    for (SeenPoses rest = measured[chain]; !rest.empty();) {
      double presence = rest.front().presence;
      std::size_t count = 1;
      for (; count < rest.size() && !changes.contains(rest[count].slot); ++count) {
        presence += rest[count].presence;
      }
      pieces.emplace_back(presence, rest.first(count));
      rest = rest.subspan(count);
    }
  }
  std::ranges::stable_sort(pieces, std::greater(), [](const auto& piece) { return piece.first; });
  pieces.resize(std::min(pieces.size(), kMaxPeople));

  People people;
  const std::vector<std::string>& ids = detections.people();
  for (const auto& [presence, seen] : pieces) {
    throw_if_interrupted();
    std::ranges::transform(seen, std::back_inserter(people.entries.emplace_back()),
                           &SeenPose::entry);
    subject::Person& body = people.bodies.emplace_back(finder.body_of(seen));
    if (ids.empty() || ids.front() == kOnlyPerson) {
      body.name = std::to_string(people.bodies.size());
    } else {
      const int id = detections.entries()[seen.front().entry].person;
      body.name = id == Detections::kAnonymous ? "without an id" : excerpt(ids[id]);
    }
  }
  return people;
}

}  // namespace kinfant::formats
