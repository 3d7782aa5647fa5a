#pragma once

#include <cstdint>
#include <opencv2/core.hpp>

#include "kinfant/point.h"

namespace kinfant::simulation {

/// Where and how large an infant appears. The centre of the top left pixel is (0, 0).
struct Camera {
  Point centre = {320, 240};  // Of the trunk, in pixels.
  double trunk_px = 120;      // The trunk's length, if there is no tilt.
  double turn_deg = 0;        // Clockwise. At 0 the head is up and the infant's left is right.
  Point tilt_deg = {0, 0};    // From straight above, towards the infant's left and feet.
  double distance = 8;        // In trunk lengths; it decides only the strength of perspective.
};

/// A camera at any turn, far enough away for the reach of an infant of `make_infant`.
[[nodiscard]] Camera make_camera(std::uint64_t seed, cv::Size size);

/// A camera's pinhole projection, ready to apply.
class Projection {
 public:
  explicit Projection(const Camera& camera);

  /// From a point of a `Body` to the picture's x and y, and a z towards the camera, in pixels.
  [[nodiscard]] cv::Vec3d operator()(const cv::Vec3d& point) const;

  /// Pixels per trunk length at this point.
  [[nodiscard]] double scale_at(const cv::Vec3d& point) const;

 private:
  Camera camera_;
  cv::Matx33d rotation_;
};

}  // namespace kinfant::simulation
