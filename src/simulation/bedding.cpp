#include "simulation/bedding.h"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "kinfant/point.h"
#include "simulation/chance.h"
#include "simulation/easing.h"

namespace kinfant::simulation {
namespace {

enum class Print { kPlain, kStripes, kChecks, kDots, kCount };

/// Smooth noise from about -1 to 1, with `cells` features across the picture each way.
cv::Mat1f noise_field(Chance chance, cv::Size cells, cv::Size size) {
  cv::Mat1f coarse(cells);
  int cell = 0;
  for (float& value : coarse) {
    value = static_cast<float>(chance.at(cell++).uniform(-1, 1));
  }
  cv::Mat1f field;
  cv::resize(coarse, field, size, 0, 0, cv::INTER_CUBIC);
  return field;
}

/// How much of the print's colour a point has; the print repeats with period 1.
double ink_at(Print print, Point point) {
  const auto wave = [](double x) { return std::cos(2 * std::numbers::pi * x); };
  switch (print) {
    case Print::kStripes:
      return ease(0.2, 0.6, wave(point.x));
    case Print::kChecks:
      return (ease(0.0, 0.4, wave(point.x)) + ease(0.0, 0.4, wave(point.y))) / 2;
    case Print::kDots:
      return ease(1.3, 1.55, wave(point.x) + wave(point.y));
    default:
      return 0;
  }
}

}  // namespace

cv::Mat draw_bedding(std::uint64_t seed, cv::Size size) {
  const Chance chance = Chance(seed).of("bedding");
  // Sheets are pale and seldom red, and so unlike skin.
  const cv::Vec3d tint(chance.of("red").uniform(0.7, 1), chance.of("green").uniform(0.88, 1),
                       chance.of("blue").uniform(0.85, 1));
  const cv::Vec3d ground = tint * chance.of("brightness").uniform(150, 235);
  const cv::Vec3d ink = ground.mul(tint) * chance.of("ink").uniform(0.78, 0.92);
  const auto print = static_cast<Print>(chance.of("print").below(static_cast<int>(Print::kCount)));
  const double side = std::min(size.width, size.height);
  const double period_px = side * chance.of("period").uniform(0.06, 0.13);
  const Point across = rotate({1 / period_px, 0}, chance.of("turn").uniform(0, std::numbers::pi));
  const Point brighter = rotate({0.12 / side, 0}, chance.of("light").uniform(0, 7));

  const auto field = [&](std::string_view name, double across_side, double down_side) {
    const cv::Size cells(cvCeil(across_side * size.width / side),
                         cvCeil(down_side * size.height / side));
    return noise_field(chance.of(name), cells, size);
  };
  const cv::Mat1f folds = field("folds", 3, 6);
  const cv::Mat1f rumples = field("rumples", 22, 14);
  const cv::Mat1f weave = field("weave", 150, 150);

  cv::Mat3b rgb(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Point point = {x - size.width / 2.0, y - size.height / 2.0};
      const double fold = folds(y, x) + 0.08 * rumples(y, x);
      // A crease is lit on one flank and shaded on the other.
      const double crease = fold / (0.02 + fold * fold) * 0.01;
      const double light = 1 + std::clamp(dot(point, brighter), -0.15, 0.15) + crease +
                           0.02 * rumples(y, x) + 0.03 * weave(y, x);
      const Point on_sheet = {dot(point, across) + 0.15 * fold, cross(point, across)};
      rgb(y, x) = light * (ground + ink_at(print, on_sheet) * (ink - ground));
    }
  }
  return rgb;
}

}  // namespace kinfant::simulation
