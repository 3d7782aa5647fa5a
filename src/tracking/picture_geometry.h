#pragma once

#include <span>

#include "kinfant/point.h"
#include "video/picture.h"

// Points in a picture and in views of it. The centre of a pixel has whole coordinates.

namespace kinfant::tracking {

[[nodiscard]] Point to_picture(const video::View& view, Point in_view);
[[nodiscard]] Point to_view(const video::View& view, Point in_picture);

/// Whether the point lies on a pixel of a picture of this size. A missing one does not.
[[nodiscard]] bool on_picture(Point point, cv::Size picture);

struct Extent {
  Point low;
  Point high;
};

/// The least and the greatest coordinates of the points that are present, along axes turned
/// clockwise by this much.
[[nodiscard]] Extent extent_of(std::span<const Point> points, double angle_rad);

/// How many of the picture's pixels one of the view's is wide.
[[nodiscard]] double scale_of(const video::View& view);

[[nodiscard]] bool is_mirrored(const video::View& view);

}  // namespace kinfant::tracking
