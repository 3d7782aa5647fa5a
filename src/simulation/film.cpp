#include "simulation/film.h"

#include <algorithm>
#include <bit>
#include <opencv2/imgproc.hpp>

#include "simulation/bedding.h"
#include "simulation/chance.h"
#include "simulation/draw_infant.h"

namespace kinfant::simulation {
namespace {

void draw_caption(cv::Mat& rgb) {
  const std::string text = "SIMULATED";
  const double scale = std::max(0.3, std::min(rgb.cols, rgb.rows) / 1200.0);
  const int thickness = cvCeil(1.5 * scale);
  const cv::Size size = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, thickness, nullptr);
  const int margin = size.height / 2;
  cv::rectangle(rgb, cv::Rect(0, 0, size.width + 2 * margin, size.height + 2 * margin),
                cv::Scalar::all(40), cv::FILLED);
  cv::putText(rgb, text, {margin, margin + size.height}, cv::FONT_HERSHEY_SIMPLEX, scale,
              cv::Scalar::all(235), thickness, cv::LINE_AA);
}

}  // namespace

void add_sensor_noise(cv::Mat& rgb, std::uint64_t seed) {
  CV_CheckTypeEQ(rgb.type(), CV_8UC3, "Noise is added to 8-bit RGB");
  // Drawing each value afresh would take longer than the infant. Rows take a random stretch of one
  // long strip, mostly of brightness, as a camera's noise is.
  constexpr int kStripPixels = 1 << 17;
  constexpr int kZero = 128;
  static const cv::Mat3b strip = [] {
    cv::Mat3b noise(1, kStripPixels);
    for (int x = 0; x < kStripPixels; ++x) {
      const Chance pixel = Chance(0).of("sensor").at(x);
      const cv::Vec3d colour(pixel.of("red").normal(), 0, pixel.of("blue").normal());
      noise(x) = colour + cv::Vec3d::all(kZero + 1.8 * pixel.normal());
    }
    return noise;
  }();
  const Chance rows = Chance(seed).of("sensor");
  const int row_bytes = 3 * rgb.cols;
  for (int y = 0; y < rgb.rows; ++y) {
    const uchar* noise = strip.ptr(0, rows.at(y).below(kStripPixels - rgb.cols));
    uchar* values = rgb.ptr(y);
    for (int i = 0; i < row_bytes; ++i) {
      values[i] = std::clamp<short>(values[i] + noise[i] - kZero, 0, 255);
    }
  }
}

Film::Film(const Infant& infant, const Camera& camera, cv::Size size)
    : infant_(infant), camera_(camera), bedding_(draw_bedding(infant.looks_seed, size)) {}

cv::Mat Film::frame(double time_s) const {
  cv::Mat rgb = bedding_.clone();
  draw_infant(rgb, infant_, camera_, time_s);
  add_sensor_noise(rgb, Chance(infant_.seed).at(std::bit_cast<std::int64_t>(time_s)).bits());
  draw_caption(rgb);
  return rgb;
}

}  // namespace kinfant::simulation
