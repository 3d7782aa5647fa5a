#include "simulation/raster.h"

#include <algorithm>
#include <cmath>

#include "simulation/easing.h"

namespace kinfant::simulation {
namespace {

/// An edge fades out from this far inside to this far outside, as through a real lens.
constexpr float kEdgePx = 1;

float coverage_at(float outside_px) { return ease(kEdgePx, -kEdgePx, outside_px); }

cv::Rect box_about(const cv::Vec3f& centre, float half_width, float half_height) {
  return {cv::Point(cvFloor(centre[0] - half_width - kEdgePx),
                    cvFloor(centre[1] - half_height - kEdgePx)),
          cv::Point(cvCeil(centre[0] + half_width + kEdgePx) + 1,
                    cvCeil(centre[1] + half_height + kEdgePx) + 1)};
}

cv::Rect box_of(const Capsule& capsule) {
  return box_about(capsule.start, capsule.start_radius, capsule.start_radius) |
         box_about(capsule.end, capsule.end_radius, capsule.end_radius);
}

cv::Rect box_of(const Ellipsoid& ellipsoid) {
  return box_about(ellipsoid.centre, static_cast<float>(cv::norm(ellipsoid.semi_axes.row(0))),
                   static_cast<float>(cv::norm(ellipsoid.semi_axes.row(1))));
}

}  // namespace

void FragmentStack::add(const Fragment& fragment) {
  if (count_ < kCapacity) {
    fragments_[count_++] = fragment;
    return;
  }
  Fragment& farthest = *std::ranges::min_element(fragments_, {}, &Fragment::z);
  if (fragment.z > farthest.z) {
    farthest = fragment;
  }
}

Raster::Raster(std::span<const Solid> solids, cv::Size size) : solids_(solids) {
  for (const Solid& solid : solids) {
    const cv::Rect box = std::visit([](const auto& shape) { return box_of(shape); }, solid.shape);
    boxes_.push_back(box & cv::Rect({0, 0}, size));
    bounds_ |= boxes_.back();
  }
  stacks_.resize(bounds_.width);
}

std::span<const FragmentStack> Raster::row(int y) {
  for (FragmentStack& stack : stacks_) {
    stack.clear();
  }
  for (std::size_t i = 0; i < solids_.size(); ++i) {
    const cv::Rect box = boxes_[i];
    if (y >= box.y && y < box.br().y) {
      std::visit([&](const auto& shape) { add_row(solids_[i], shape, y, box); }, solids_[i].shape);
    }
  }
  return stacks_;
}

// The capsule is a sphere that slides from t = 0 to 1 while its radius changes.
void Raster::add_row(const Solid& solid, const Capsule& capsule, int y, cv::Rect box) {
  const cv::Vec3f axis = capsule.end - capsule.start;
  const float length = std::max(std::hypot(axis[0], axis[1]), 1e-3F);
  // Seen end on, one sphere would hold the other and there would be no tangent to both.
  const float growth =
      std::clamp(capsule.end_radius - capsule.start_radius, -0.95F * length, 0.95F * length);
  const float first_radius = (capsule.start_radius + capsule.end_radius - growth) / 2;
  const float tangent_squared = length * length - growth * growth;
  const float slant = growth / (length * length * std::sqrt(tangent_squared));
  const float rise = axis[2] / std::sqrt(tangent_squared * (axis[2] * axis[2] + tangent_squared));
  const float reach = length * (std::max(capsule.start_radius, capsule.end_radius) + kEdgePx);

  const float dy = static_cast<float>(y) - capsule.start[1];
  for (int x = box.x; x < box.br().x; ++x) {
    const float dx = static_cast<float>(x) - capsule.start[0];
    const float across = std::abs(dx * axis[1] - dy * axis[0]);
    if (across > reach) {
      continue;
    }
    const float along = dx * axis[0] + dy * axis[1];
    const auto offset = [&](float t) { return cv::Vec2f(dx - t * axis[0], dy - t * axis[1]); };

    // The sphere whose outline is nearest gives the edge.
    const float edge_t = std::clamp(along / (length * length) + slant * across, 0.0F, 1.0F);
    const cv::Vec2f from_edge_sphere = offset(edge_t);
    const float outside =
        std::sqrt(from_edge_sphere.dot(from_edge_sphere)) - first_radius - edge_t * growth;
    if (outside >= kEdgePx) {
      continue;
    }

    // The sphere that comes nearest to the camera gives the surface. It is grown to the faded edge.
    const float grown = first_radius + kEdgePx;
    const float widest_t = (along + grown * growth) / tangent_squared;
    const float widest = tangent_squared * widest_t * widest_t + grown * grown - dx * dx - dy * dy;
    const float t = std::clamp(widest_t + rise * std::sqrt(std::max(widest, 0.0F)), 0.0F, 1.0F);
    const cv::Vec2f out = offset(t);
    const float radius = grown + t * growth;
    const float height = std::sqrt(std::max(radius * radius - out.dot(out), 0.0F));
    stacks_[x - bounds_.x].add({.solid = &solid,
                                .coverage = coverage_at(outside),
                                .z = capsule.start[2] + t * axis[2] + height,
                                .normal = cv::Vec3f(out[0], out[1], height) * (1 / radius)});
  }
}

// In the ellipsoid's own axes it is a unit sphere, and a pixel's ray is a line past its centre.
void Raster::add_row(const Solid& solid, const Ellipsoid& ellipsoid, int y, cv::Rect box) {
  const cv::Matx33f to_sphere = ellipsoid.semi_axes.inv();
  const cv::Matx33f metric = to_sphere.t() * to_sphere;
  const float flatness = 1 / metric(2, 2);
  const float xx = metric(0, 0) - metric(0, 2) * metric(0, 2) * flatness;
  const float xy = metric(0, 1) - metric(0, 2) * metric(1, 2) * flatness;
  const float yy = metric(1, 1) - metric(1, 2) * metric(1, 2) * flatness;

  const float dy = static_cast<float>(y) - ellipsoid.centre[1];
  for (int x = box.x; x < box.br().x; ++x) {
    const float dx = static_cast<float>(x) - ellipsoid.centre[0];
    const cv::Vec2f slope(xx * dx + xy * dy, xy * dx + yy * dy);
    const float miss_squared = std::max(dx * slope[0] + dy * slope[1], 1e-12F);
    const float outside =
        (miss_squared - std::sqrt(miss_squared)) / std::sqrt(slope.dot(slope) + 1e-20F);
    if (outside >= kEdgePx) {
      continue;
    }
    const float dz = std::sqrt(std::max(1 - miss_squared, 0.0F) * flatness) -
                     (metric(0, 2) * dx + metric(1, 2) * dy) * flatness;
    const cv::Vec3f normal = metric * cv::Vec3f(dx, dy, dz);
    stacks_[x - bounds_.x].add({.solid = &solid,
                                .coverage = coverage_at(outside),
                                .z = ellipsoid.centre[2] + dz,
                                .normal = normal * (1 / std::sqrt(normal.dot(normal)))});
  }
}

}  // namespace kinfant::simulation
