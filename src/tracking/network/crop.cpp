#include "tracking/network/crop.h"

#include <algorithm>
#include <vector>

#include "tracking/picture_geometry.h"

namespace kinfant::tracking {
namespace {

constexpr double kHeightPerWidth = 4.0 / 3;
// Networks are trained on the body's outline padded 1.25 times, and joints lie inside the outline.
constexpr double kPadding = 1.35;
constexpr double kMinHeightPx = 32;

Crop enclose(const std::vector<Point>& points, double angle_rad, double padding) {
  const auto [low, high] = extent_of(points, angle_rad);
  const double height = padding * std::max(high.y - low.y, kHeightPerWidth * (high.x - low.x));
  return {.centre = rotate(midpoint(low, high), angle_rad),
          .height = std::fmax(height, kMinHeightPx),
          .angle_rad = angle_rad};
}

}  // namespace

Crop crop_of_all(cv::Size picture, double angle_rad) {
  const double right = picture.width - 0.5;
  const double bottom = picture.height - 0.5;
  return enclose({{-0.5, -0.5}, {right, -0.5}, {-0.5, bottom}, {right, bottom}}, angle_rad, 1);
}

Crop crop_around(const Pose& pose) {
  const Spine spine = spine_of(pose);
  // The head and the thighs get their room even when they were not found, so that they can be.
  constexpr double kRoomTrunks = 0.6;
  std::vector<Point> points = {spine.shoulders + kRoomTrunks * spine.up(),
                               spine.hips - kRoomTrunks * spine.up()};
  constexpr double kMinShareOfBodyScore = 0.4;
  const double min_score = kMinShareOfBodyScore * body_score(pose);
  for (const Keypoint& keypoint : pose) {
    if (keypoint.present() && keypoint.confidence >= min_score) {
      points.push_back(keypoint.position());
    }
  }
  Crop crop = enclose(points, spine.angle_rad(), kPadding);
  crop.trunk_px = spine.length();
  return crop;
}

Crop vary(Crop crop, int index) {
  struct Variant {
    double turn_rad;
    double scale;
  };
  constexpr std::array<Variant, 8> kVariants = {{{0, 1},
                                                 {0, 1},
                                                 {0.25, 1.06},
                                                 {-0.25, 1.06},
                                                 {-0.25, 0.94},
                                                 {0.25, 0.94},
                                                 {0, 1.15},
                                                 {0, 0.9}}};
  const Variant variant = kVariants[index % kVariants.size()];
  crop.angle_rad += variant.turn_rad;
  crop.height *= variant.scale;
  crop.mirrored = crop.mirrored != (index % 2 == 1);
  return crop;
}

video::View view_of(const Crop& crop, cv::Size size) {
  const double scale = crop.height / size.height;
  const Point right = rotate({crop.mirrored ? -scale : scale, 0}, crop.angle_rad);
  const Point down = rotate({0, scale}, crop.angle_rad);
  const Point origin =
      crop.centre - 0.5 * (size.width - 1) * right - 0.5 * (size.height - 1) * down;
  return {.to_picture = {right.x, down.x, origin.x, right.y, down.y, origin.y}, .size = size};
}

}  // namespace kinfant::tracking
