#pragma once

#include <opencv2/core.hpp>
#include <variant>
#include <vector>

#include "simulation/body.h"
#include "simulation/camera.h"

// The flesh on a skeleton, as simple solids in a `Projection`'s pixels.

namespace kinfant::simulation {

/// Which rules colour a solid.
enum class Region { kTrunk, kHead, kUpperArm, kThigh, kBare };

/// The hull of two spheres.
struct Capsule {
  cv::Vec3f start;
  cv::Vec3f end;
  float start_radius;
  float end_radius;
};

struct Ellipsoid {
  cv::Vec3f centre;
  cv::Matx33f semi_axes;  // As columns.
};

struct Solid {
  std::variant<Capsule, Ellipsoid> shape;
  Region region;
  // A point p is at to_local * (p - origin) in its segment's axes, so paint moves with the part.
  cv::Vec3f origin;
  cv::Matx33f to_local;
};

[[nodiscard]] std::vector<Solid> flesh_out(const Body& body, const Proportions& proportions,
                                           const Projection& project);

}  // namespace kinfant::simulation
