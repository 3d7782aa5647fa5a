#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "simulation/figure.h"

namespace kinfant::simulation {

/// The near surface of one solid at one pixel.
struct Fragment {
  const Solid* solid;
  float coverage;    // Of the pixel: it follows an edge smoothly through fractions of a pixel.
  float z;           // Towards the camera, in pixels.
  cv::Vec3f normal;  // A unit vector.
};

/// All the solids that one pixel sees, hidden ones too. Where too many meet, the nearest stay.
class FragmentStack {
 public:
  void add(const Fragment& fragment);
  void clear() { count_ = 0; }
  [[nodiscard]] std::span<const Fragment> fragments() const { return {fragments_.data(), count_}; }

  static constexpr std::size_t kCapacity = 8;

 private:
  std::size_t count_ = 0;
  std::array<Fragment, kCapacity> fragments_{};
};

/// Finds what the pixels see, a row at a time. The solids must outlive it.
class Raster {
 public:
  Raster(std::span<const Solid> solids, cv::Size size);

  /// The part of the picture outside which nothing is seen.
  [[nodiscard]] cv::Rect bounds() const { return bounds_; }

  /// A stack for each pixel of row `y` within the bounds, valid until the next call.
  [[nodiscard]] std::span<const FragmentStack> row(int y);

 private:
  void add_row(const Solid& solid, const Capsule& capsule, int y, cv::Rect box);
  void add_row(const Solid& solid, const Ellipsoid& ellipsoid, int y, cv::Rect box);

  std::span<const Solid> solids_;
  std::vector<cv::Rect> boxes_;
  cv::Rect bounds_;
  std::vector<FragmentStack> stacks_;
};

}  // namespace kinfant::simulation
