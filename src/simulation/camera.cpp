#include "simulation/camera.h"

#include <algorithm>
#include <cmath>

#include "simulation/body.h"
#include "simulation/chance.h"

namespace kinfant::simulation {
namespace {

const cv::Vec3d kTrunkCentre = {0, 0, kSpineHeight};

// Half the axes of an ellipse about the trunk's centre that the joints stay in, in trunk lengths.
constexpr double kReachAcross = 1.5;
constexpr double kReachAlong = 1.85;

}  // namespace

Camera make_camera(std::uint64_t seed, cv::Size size) {
  const Chance chance = Chance(seed).of("camera");
  const double turn_deg = chance.of("turn").uniform(-180, 180);
  const double c = std::cos(to_radians(turn_deg));
  const double s = std::sin(to_radians(turn_deg));
  const Point reach = {std::hypot(kReachAcross * c, kReachAlong * s),
                       std::hypot(kReachAcross * s, kReachAlong * c)};
  const Point half = {(size.width - 1) / 2.0, (size.height - 1) / 2.0};
  const double trunk_px =
      std::min(half.x / reach.x, half.y / reach.y) * chance.of("zoom").uniform(0.8, 1);
  const Point slack = half - trunk_px * reach;
  return {.centre = half + Point{slack.x * chance.of("x").uniform(-0.7, 0.7),
                                 slack.y * chance.of("y").uniform(-0.7, 0.7)},
          .trunk_px = trunk_px,
          .turn_deg = turn_deg,
          .tilt_deg = {chance.of("tilt x").uniform(-7, 7), chance.of("tilt y").uniform(-5, 12)},
          .distance = chance.of("distance").uniform(6, 10)};
}

Projection::Projection(const Camera& camera) : camera_(camera) {
  const Point turn = rotate({1, 0}, to_radians(camera.turn_deg));
  const Point left = rotate({1, 0}, to_radians(camera.tilt_deg.x));
  const Point feet = rotate({1, 0}, to_radians(camera.tilt_deg.y));
  rotation_ = cv::Matx33d(turn.x, -turn.y, 0, turn.y, turn.x, 0, 0, 0, 1) *
              cv::Matx33d(left.x, 0, -left.y, 0, 1, 0, left.y, 0, left.x) *
              cv::Matx33d(1, 0, 0, 0, feet.x, -feet.y, 0, feet.y, feet.x);
}

cv::Vec3d Projection::operator()(const cv::Vec3d& point) const {
  return cv::Vec3d(camera_.centre.x, camera_.centre.y, 0) +
         scale_at(point) * (rotation_ * (point - kTrunkCentre));
}

double Projection::scale_at(const cv::Vec3d& point) const {
  const double nearer = (rotation_ * (point - kTrunkCentre))[2];
  return camera_.trunk_px * camera_.distance / (camera_.distance - nearer);
}

}  // namespace kinfant::simulation
