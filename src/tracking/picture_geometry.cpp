#include "tracking/picture_geometry.h"

#include <cmath>

namespace kinfant::tracking {

Point to_picture(const video::View& view, Point in_view) {
  const cv::Vec2d point = view.to_picture * cv::Vec3d(in_view.x, in_view.y, 1);
  return {point[0], point[1]};
}

Point to_view(const video::View& view, Point in_picture) {
  const cv::Matx23d& m = view.to_picture;
  const Point right{m(0, 0), m(1, 0)};
  const Point down{m(0, 1), m(1, 1)};
  const Point offset = in_picture - Point{m(0, 2), m(1, 2)};
  return Point{cross(offset, down), cross(right, offset)} / cross(right, down);
}

bool on_picture(Point point, cv::Size picture) {
  const cv::Rect2d pixels(-0.5, -0.5, picture.width, picture.height);
  return pixels.contains(cv::Point2d(point.x, point.y));
}

Extent extent_of(std::span<const Point> points, double angle_rad) {
  Point low;
  Point high;
  for (const Point point : points) {
    const Point upright = rotate(point, -angle_rad);
    low = {std::fmin(low.x, upright.x), std::fmin(low.y, upright.y)};
    high = {std::fmax(high.x, upright.x), std::fmax(high.y, upright.y)};
  }
  return {low, high};
}

double scale_of(const video::View& view) {
  return std::hypot(view.to_picture(0, 0), view.to_picture(1, 0));
}

bool is_mirrored(const video::View& view) {
  const cv::Matx23d& m = view.to_picture;
  return m(0, 0) * m(1, 1) < m(0, 1) * m(1, 0);
}

}  // namespace kinfant::tracking
