#include "tracking/dpm/cell_grid.h"

#include <algorithm>

#include "tracking/network/crop.h"
#include "tracking/picture_geometry.h"

namespace kinfant::tracking {
namespace {

/// The cells between the edge of a view and its first place: the dropped ring and half a template.
constexpr int kBorderCells = 1 + kTemplateCells / 2;
constexpr double kFirstPlacePx = kCellPx * kBorderCells + (kCellPx - 1) / 2.0;

/// For each row of the view, the columns that lie on the picture.
std::vector<cv::Range> covered_rows(const video::View& view, cv::Size picture) {
  constexpr double kLevel = 1e-9;
  std::vector<cv::Range> rows(view.size.height);
  for (int y = 0; y < view.size.height; ++y) {
    double first = 0;
    double last = view.size.width - 1;
    for (const int axis : {0, 1}) {
      const double start = view.to_picture(axis, 1) * y + view.to_picture(axis, 2);
      const double slope = view.to_picture(axis, 0);
      const double step = std::abs(slope) < kLevel ? kLevel : slope;
      const double enters = (-0.49 - start) / step;
      const double leaves = ((axis == 0 ? picture.width : picture.height) - 0.51 - start) / step;
      first = std::max(first, std::min(enters, leaves));
      last = std::min(last, std::max(enters, leaves));
    }
    rows[y] = first <= last ? cv::Range(cvCeil(first), cvFloor(last) + 1) : cv::Range(0, 0);
  }
  return rows;
}

}  // namespace

CellGrid::CellGrid(Point centre, cv::Size places, GridAxes axes) : axes_(axes) {
  const cv::Size cells = places + cv::Size(2 * kBorderCells, 2 * kBorderCells);
  view_ = view_of({centre, cells.height * axes.cell_px, axes.angle_rad, axes.mirrored},
                  cells * kCellPx);
}

CellGrid CellGrid::around(std::span<const Point> points, double margin, GridAxes axes) {
  const auto [low, high] = extent_of(points, axes.angle_rad);
  const Point cells = (high - low) / axes.cell_px;
  return {rotate(midpoint(low, high), axes.angle_rad),
          {cvCeil(cells.x + 2 * margin) + 1, cvCeil(cells.y + 2 * margin) + 1},
          axes};
}

Hog CellGrid::features(const video::Picture& picture) const {
  return hog_of(picture.rgb(view_), covered_rows(view_, picture.size()));
}

Point CellGrid::in_picture(Point place) const {
  return to_picture(view_, kCellPx * place + Point{kFirstPlacePx, kFirstPlacePx});
}

Point CellGrid::place_of(Point in_picture) const {
  return (to_view(view_, in_picture) - Point{kFirstPlacePx, kFirstPlacePx}) / kCellPx;
}

std::array<Point, 4> corners_of(cv::Size picture) {
  const double right = picture.width - 1;
  const double bottom = picture.height - 1;
  return {{{0, 0}, {right, 0}, {0, bottom}, {right, bottom}}};
}

std::vector<Point> positions_of(const Pose& pose) {
  std::vector<Point> points(pose.size());
  std::ranges::transform(pose, points.begin(), &Keypoint::position);
  return points;
}

CloseUp close_up(const video::Picture& picture, const Pose& pose, double margin,
                 double max_trunk_px) {
  const double trunk_px = spine_of(pose).length();
  const double step = std::max(1.0, trunk_px / max_trunk_px);
  const auto [low, high] = extent_of(positions_of(pose), 0);
  const Point far = corners_of(picture.size()).back();
  const auto inside = [&](Point point, double shift) {
    return Point{std::clamp(std::round(point.x + shift), 0.0, far.x),
                 std::clamp(std::round(point.y + shift), 0.0, far.y)};
  };
  const Point first = inside(low, -margin * trunk_px);
  const Point span = (inside(high, margin * trunk_px) - first) / step;
  const video::View view{.to_picture = {step, 0, first.x, 0, step, first.y},
                         .size = {cvFloor(span.x) + 1, cvFloor(span.y) + 1}};
  CloseUp result{video::Picture::from_rgb(picture.rgb(view)), pose, view};
  for (Keypoint& keypoint : result.pose) {
    keypoint = keypoint_at(to_view(view, keypoint.position()), keypoint.confidence);
  }
  return result;
}

}  // namespace kinfant::tracking
