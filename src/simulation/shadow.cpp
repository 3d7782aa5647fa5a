#include "simulation/shadow.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "simulation/easing.h"

namespace kinfant::simulation {
namespace {

/// The part of a solid that casts a shadow; an ellipsoid's is taken to be round.
Capsule caster_of(const Solid& solid) {
  if (const auto* ellipsoid = std::get_if<Ellipsoid>(&solid.shape)) {
    const auto radius = static_cast<float>(std::cbrt(std::abs(determinant(ellipsoid->semi_axes))));
    return {ellipsoid->centre, ellipsoid->centre, radius, radius};
  }
  return std::get<Capsule>(solid.shape);
}

/// Multiplies the picture, from `corner` on, by the share of the light that reaches each pixel.
void darken(cv::Mat& rgb, cv::Point corner, const cv::Mat1f& light) {
  const cv::Rect area = cv::Rect(corner, light.size()) & cv::Rect({0, 0}, rgb.size());
  for (int y = 0; y < area.height; ++y) {
    auto* pixels = rgb.ptr<cv::Vec3b>(area.y + y) + area.x;
    for (int x = 0; x < area.width; ++x) {
      if (light(y, x) < 1) {
        pixels[x] *= light(y, x);
      }
    }
  }
}

}  // namespace

void draw_shadow(cv::Mat& rgb, std::span<const Solid> solids, const Looks& looks, float trunk_px) {
  constexpr auto kMattressDepth = static_cast<float>(kSpineHeight);
  constexpr float kPenumbra = 0.14F;
  // A shadow is soft, so a coarse grid holds it. The grid is the picture's, and never moves.
  const int step = std::max(1, cvRound(trunk_px / 30));
  const float blur = kPenumbra * trunk_px / static_cast<float>(step);
  const auto cast = [&](const cv::Vec3f& point) {
    const float travel = (point[2] + kMattressDepth * trunk_px) / looks.to_light[2];
    const cv::Vec3f landed = point - travel * looks.to_light;
    return (cv::Point2f(landed[0], landed[1]) + cv::Point2f(0.5, 0.5)) / step -
           cv::Point2f(0.5, 0.5);
  };

  cv::Mat1f light(rgb.rows / step + 1, rgb.cols / step + 1, 1.0F);
  cv::Rect shaded;
  for (const Solid& solid : solids) {
    const Capsule caster = caster_of(solid);
    const cv::Point2f start = cast(caster.start);
    const cv::Point2f axis = cast(caster.end) - start;
    const float radius = (caster.start_radius + caster.end_radius) / static_cast<float>(2 * step);
    const float depth = 0.6F * (1 - looks.ambient) * std::min(1.0F, 1.5F * radius / blur);
    const int margin = cvCeil(radius + blur) + 2;
    const cv::Rect box = (cv::Rect(cv::Point(start), cv::Point(start + axis)) -
                          cv::Point(margin, margin) + cv::Size(2 * margin + 1, 2 * margin + 1)) &
                         cv::Rect({0, 0}, light.size());
    shaded |= box;
    for (int y = box.y; y < box.br().y; ++y) {
      for (int x = box.x; x < box.br().x; ++x) {
        const cv::Point2f offset = cv::Point2f(cv::Point(x, y)) - start;
        const float t = std::clamp(offset.dot(axis) / (axis.dot(axis) + 1e-6F), 0.0F, 1.0F);
        const cv::Point2f out = offset - t * axis;
        const float shade = depth * ease(radius + blur, radius - blur, std::sqrt(out.dot(out)));
        light(y, x) = std::min(light(y, x), 1 - shade);
      }
    }
  }
  if (shaded.empty()) {
    return;
  }

  cv::Mat1f fine;
  cv::resize(light(shaded), fine, shaded.size() * step);
  darken(rgb, shaded.tl() * step, fine);
}

}  // namespace kinfant::simulation
