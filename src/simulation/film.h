#pragma once

#include <cstdint>
#include <opencv2/core.hpp>

#include "simulation/camera.h"
#include "simulation/infant.h"

namespace kinfant::simulation {

/// Adds a camera's noise, of about 2 grey levels, to an 8-bit RGB picture. Give each frame a seed
/// of its own.
void add_sensor_noise(cv::Mat& rgb, std::uint64_t seed);

/// The frames of a finished video: bedding, infant, sensor noise and the caption "SIMULATED".
class Film {
 public:
  Film(const Infant& infant, const Camera& camera, cv::Size size);

  /// As 8-bit RGB. It depends on the time alone, and any thread may ask for it.
  [[nodiscard]] cv::Mat frame(double time_s) const;

 private:
  Infant infant_;
  Camera camera_;
  cv::Mat bedding_;
};

}  // namespace kinfant::simulation
