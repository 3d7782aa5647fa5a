#include "tracking/segments/point_cloud.h"

#include <algorithm>
#include <set>

#include "numeric/statistics.h"
#include "tracking/flow/body_window.h"

namespace kinfant::tracking {
namespace {

constexpr double kSpacingPx = 3;
constexpr int kMinLivePoints = 3;

// Of the median point, in grey levels. Blur and shading in a kick stay well below it.
constexpr double kMaxChange = 20;

}  // namespace

std::vector<Point> PointCloud::replenished(const video::View& view, Point centre,
                                           const SegmentPoints& all_centres) const {
  const double radius_px = radius_trunks_ * kWindowPxPerTrunk;
  std::vector<Point> points;
  std::set<std::pair<long, long>> taken;
  const auto add = [&](Point offset) {
    const Point cell = offset / kSpacingPx;
    const auto nearer = [&](Point other) {
      return distance(centre + offset, other) < distance(centre + offset, centre);
    };
    if (norm(offset) <= radius_px && std::ranges::none_of(all_centres, nearer) &&
        taken.emplace(std::lround(cell.x), std::lround(cell.y)).second) {
      points.push_back(centre + offset);
    }
  };
  for (const Point point : points_) {
    add(to_view(view, point) - centre);
  }
  const int reach = static_cast<int>(radius_px / kSpacingPx);
  for (int row = -reach; row <= reach; ++row) {
    for (int column = -reach; column <= reach; ++column) {
      add({kSpacingPx * column, kSpacingPx * row});
    }
  }
  return points;
}

SegmentStep PointCloud::step(const DenseFlow& flow, Point centre,
                             const SegmentPoints& all_centres) {
  SegmentPoints all_in_view;
  std::ranges::transform(all_centres, all_in_view.begin(),
                         [&flow](Point point) { return to_view(flow.view(), point); });
  const Point centre_in_view = to_view(flow.view(), centre);
  const std::vector<Point> points = replenished(flow.view(), centre_in_view, all_in_view);
  points_.clear();
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<double> changes;
  for (const Point point : points) {
    const PointStep step = flow.step(point);
    changes.push_back(step.change);
    if (step.shift.present()) {
      points_.push_back(to_picture(flow.view(), point + step.shift));
      xs.push_back(step.shift.x);
      ys.push_back(step.shift.y);
    }
  }
  // The medians are taken in the view, so that they do not depend on how the camera is turned.
  const Point shift =
      std::ssize(xs) >= kMinLivePoints ? Point{numeric::median(xs), numeric::median(ys)} : Point{};
  return {.shift = to_picture(flow.view(), centre_in_view + shift) - centre,
          .replaced = numeric::median(changes) > kMaxChange};
}

}  // namespace kinfant::tracking
