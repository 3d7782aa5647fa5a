#include "formats/poses/corrections.h"

#include <algorithm>

#include "core/error.h"

namespace kinfant::formats {
namespace {

/// The mean distance between the two poses' points, in diagonals of the first. NaN if they share
/// no point.
double gap_between(const std::vector<Keypoint>& a, const std::vector<Keypoint>& b) {
  Point low;
  Point high;
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    low = {std::fmin(low.x, a[i].x), std::fmin(low.y, a[i].y)};
    high = {std::fmax(high.x, a[i].x), std::fmax(high.y, a[i].y)};
    if (a[i].present() && b[i].present()) {
      sum += distance(a[i].position(), b[i].position());
      ++count;
    }
  }
  return count > 0 ? sum / count / distance(low, high) : kMissing;
}

/// Null if `correction` is of nobody among the predictions.
PoseInstance* prediction_for(const PoseInstance& correction, std::span<PoseInstance> frame) {
  constexpr double kSameBodyDiagonals = 0.25;
  PoseInstance* nearest = nullptr;
  double least = kSameBodyDiagonals;
  for (PoseInstance& other : frame) {
    if (other.by_hand || other.pose.empty()) {
      continue;
    }
    if (!other.person.empty() && !correction.person.empty()) {
      if (other.person == correction.person) {
        return &other;
      }
    } else if (const double gap = gap_between(correction.pose, other.pose); gap < least) {
      least = gap;
      nearest = &other;
    }
  }
  return nearest;
}

void apply_corrections(std::span<PoseInstance> frame) {
  for (PoseInstance& correction : frame) {
    if (PoseInstance* prediction =
            correction.by_hand ? prediction_for(correction, frame) : nullptr) {
      prediction->pose.clear();
      if (correction.person.empty()) {
        correction.person = prediction->person;
      }
    }
  }
}

}  // namespace

void add_with_corrections(Detections& detections, std::vector<PoseInstance> instances) {
  std::ranges::stable_sort(instances, {}, &PoseInstance::frame);
  for (auto begin = instances.begin(); begin != instances.end();) {
    const auto end =
        std::ranges::upper_bound(begin, instances.end(), begin->frame, {}, &PoseInstance::frame);
    // Each person may have a prediction and a correction.
    if (end - begin > 2 * kMaxPeoplePerFrame) {
      throw input_error("{}: frame {} has more than {} people, which is the limit.",
                        detections.name(), begin->frame, kMaxPeoplePerFrame);
    }
    apply_corrections({begin, end});
    for (; begin != end; ++begin) {
      const PoseInstance instance = std::move(*begin);
      detections.add_pose(instance.frame, instance.person, instance.pose, instance.depths);
    }
  }
}

}  // namespace kinfant::formats
