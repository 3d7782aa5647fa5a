#pragma once

#include <cstdint>
#include <opencv2/core.hpp>

#include "simulation/figure.h"

namespace kinfant::simulation {

/// An infant's colours, clothes and lighting. Colours are RGB from 0 to 255.
struct Looks {
  cv::Vec3f skin;
  cv::Vec3f hair;
  float hair_density;  // From 0, bald, to 1.
  cv::Vec3f cloth;
  cv::Vec3f print;  // On the cloth and the nappy's band.
  bool vest;        // Or else a nappy alone.
  bool striped;     // Or else the vest is mottled.
  float sleeve;     // The vest's, in trunk lengths from the shoulder.
  cv::Vec3f grain_offset;
  cv::Vec3f to_light;  // A unit vector, in the picture's axes.
  float ambient;       // The share of the light that comes from everywhere.
};

[[nodiscard]] Looks make_looks(std::uint64_t seed);

/// The unlit colour of a point, given in its segment's axes.
[[nodiscard]] cv::Vec3f surface_colour(const Looks& looks, Region region, const cv::Vec3f& local);

}  // namespace kinfant::simulation
