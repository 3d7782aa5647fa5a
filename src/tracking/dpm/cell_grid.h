#pragma once

#include <span>

#include "tracking/dpm/hog.h"
#include "tracking/pose.h"
#include "video/picture.h"

namespace kinfant::tracking {

/// How a grid of cells lies on a picture.
struct GridAxes {
  double cell_px = 0;    // In the picture's pixels.
  double angle_rad = 0;  // How far its top is turned clockwise.
  bool mirrored = false;
};

/// One level of a pyramid: the places on a picture at which a template can be centred.
class CellGrid {
 public:
  CellGrid(Point centre, cv::Size places, GridAxes axes);

  /// The smallest that holds those of the points that are present, and `margin` cells around them.
  [[nodiscard]] static CellGrid around(std::span<const Point> points, double margin, GridAxes axes);

  [[nodiscard]] const GridAxes& axes() const { return axes_; }

  /// The features under the templates at all its places. What is off the picture is padding.
  [[nodiscard]] Hog features(const video::Picture& picture) const;

  [[nodiscard]] Point in_picture(Point place) const;
  [[nodiscard]] Point in_picture(cv::Point place) const {
    return in_picture(Point{1.0 * place.x, 1.0 * place.y});
  }
  [[nodiscard]] Point place_of(Point in_picture) const;

 private:
  GridAxes axes_;
  video::View view_;
};

/// The corners of a picture of this size.
[[nodiscard]] std::array<Point, 4> corners_of(cv::Size picture);

[[nodiscard]] std::vector<Point> positions_of(const Pose& pose);

/// A smaller copy of the piece of a picture around a body, and the body's pose in it.
struct CloseUp {
  video::Picture picture;
  Pose pose;
  video::View view;  // Of the picture that it was cut from.
};

/// Shows `margin` trunks around the joints, as far as the picture goes, with a trunk at most
/// `max_trunk_px` long.
[[nodiscard]] CloseUp close_up(const video::Picture& picture, const Pose& pose, double margin = 1,
                               double max_trunk_px = 72);

}  // namespace kinfant::tracking
