#include "formats/poses/parked_points.h"

#include <algorithm>
#include <set>

namespace kinfant::formats {
namespace {

/// Of the limb joints.
struct Bounds {
  Point low;
  Point high;
};

bool is_at(const Keypoint& point, Point place) { return point.x == place.x && point.y == place.y; }

Bounds bounds_without(Point place, const Detections& detections, const std::vector<int>& joints) {
  Bounds bounds;
  for (int entry = 0; entry < std::ssize(detections.entries()); ++entry) {
    for (const int joint : joints) {
      if (const Keypoint& point = detections.pose(entry)[joint]; !is_at(point, place)) {
        bounds.low = {std::fmin(bounds.low.x, point.x), std::fmin(bounds.low.y, point.y)};
        bounds.high = {std::fmax(bounds.high.x, point.x), std::fmax(bounds.high.y, point.y)};
      }
    }
  }
  return bounds;
}

bool is_parking(Point place, const Detections& detections, const std::vector<int>& joints) {
  std::set<int> visitors;

  for (int entry = 0; entry < std::ssize(detections.entries()); ++entry) {
    for (const int joint : joints) {
      if (is_at(detections.pose(entry)[joint], place)) {
        visitors.insert(joint);
      }
    }
  }
  if (visitors.empty()) {
    return false;
  }
  const auto [low, high] = bounds_without(place, detections, joints);
  const double gap = std::min(std::max(low.x - place.x, place.x - high.x),
                              std::max(low.y - place.y, place.y - high.y));
  const double size = distance(low, high);
  return size > 0 && (visitors.size() > 1 ? gap > 0 : place.x == place.y && gap > size);
}

}  // namespace

void drop_parked_points(Detections& detections, const Skeleton& skeleton) {
  std::vector<int> joints;
  for (const Joint joint : kLimbJoints) {
    if (!skeleton.has(joint)) {
      return;
    }
    joints.push_back(skeleton.index(joint));
  }
  const auto [low, high] = bounds_without({}, detections, joints);
  for (const Point corner : {low, high, Point{low.x, high.y}, Point{high.x, low.y}}) {
    if (is_parking(corner, detections, joints)) {
      detections.drop_points([&](const Keypoint& point, double) { return is_at(point, corner); });
    }
  }
}

}  // namespace kinfant::formats
