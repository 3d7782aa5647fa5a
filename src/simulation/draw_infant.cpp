#include "simulation/draw_infant.h"

#include <opencv2/imgproc.hpp>

#include <cmath>
#include <span>

#include "simulation/easing.h"
#include "simulation/figure.h"
#include "simulation/looks.h"
#include "simulation/raster.h"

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

/// Darkens an 8-bit RGB picture of the mattress where the solids keep the light from it.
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

/// Surfaces that are closer than this in depth, in trunk lengths, merge as flesh does.
constexpr float kMergeDepth = 0.035F;

/// Skin scatters light past where a matt surface would go dark, and stays red as it does.
cv::Vec3f shade(const Looks& looks, const cv::Vec3f& colour, const cv::Vec3f& normal) {
  const float facing = normal.dot(looks.to_light);
  const float direct = std::max(0.0F, (facing + 0.3F) / 1.3F);
  const float light = looks.ambient * (0.62F + 0.38F * normal[2]) + (1 - looks.ambient) * direct;
  const float glow = 0.25F * light * (1 - light);
  const float sheen = 14 * ease(0.86F, 1.0F, facing);
  return colour.mul({light + glow, light + 0.3F * glow, light}) + cv::Vec3f::all(sheen);
}

/// Lays a pixel's fragments over `behind`. Each counts as far as no nearer one hides it, which
/// needs no sorting and never jumps when two solids change places.
cv::Vec3b composite(std::span<const Fragment> fragments, cv::Point2f pixel, const Looks& looks,
                    float merge_px, const cv::Vec3b& behind) {
  constexpr float kUnseen = 0.01F;
  cv::Vec3f colour;
  float total = 0;
  float clear = 1;
  for (const Fragment& fragment : fragments) {
    clear *= 1 - fragment.coverage;
    float weight = fragment.coverage;
    for (const Fragment& other : fragments) {
      if (&other != &fragment) {
        weight *= 1 - other.coverage * ease(-merge_px, merge_px, other.z - fragment.z);
      }
    }
    if (weight > kUnseen) {
      const Solid& solid = *fragment.solid;
      const cv::Vec3f point(pixel.x, pixel.y, fragment.z);
      const cv::Vec3f unlit =
          surface_colour(looks, solid.region, solid.to_local * (point - solid.origin));
      colour += weight * shade(looks, unlit, fragment.normal);
      total += weight;
    }
  }
  if (total == 0) {
    return behind;
  }
  return (1 - clear) / total * colour + clear * cv::Vec3f(behind);
}

}  // namespace

void draw_infant(cv::Mat& rgb, const Infant& infant, const Camera& camera, double time_s) {
  CV_CheckTypeEQ(rgb.type(), CV_8UC3, "An infant is drawn on 8-bit RGB");
  const Looks looks = make_looks(infant.looks_seed);
  const std::vector<Solid> solids =
      flesh_out(body_at(infant, time_s), infant.proportions, Projection(camera));
  const auto trunk_px = static_cast<float>(camera.trunk_px);
  draw_shadow(rgb, solids, looks, trunk_px);

  Raster raster(solids, rgb.size());
  const cv::Rect bounds = raster.bounds();
  for (int y = bounds.y; y < bounds.br().y; ++y) {
    auto* pixels = rgb.ptr<cv::Vec3b>(y);
    int x = bounds.x;
    for (const FragmentStack& stack : raster.row(y)) {
      if (!stack.fragments().empty()) {
        pixels[x] =
            composite(stack.fragments(), cv::Point(x, y), looks, kMergeDepth * trunk_px, pixels[x]);
      }
      ++x;
    }
  }
}

}  // namespace kinfant::simulation
