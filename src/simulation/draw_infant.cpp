#include "simulation/draw_infant.h"

#include <cmath>

#include "simulation/easing.h"
#include "simulation/looks.h"
#include "simulation/raster.h"
#include "simulation/shadow.h"

namespace kinfant::simulation {
namespace {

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
