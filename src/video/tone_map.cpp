#include "video/tone_map.h"

#include <cmath>

namespace kinfant::video {
namespace {

constexpr double kReferenceWhiteNits = 203;
constexpr double kDisplayGamma = 2.4;  // BT.1886.
// Light is counted in reference whites. Skin lies mostly below the knee, and bedding above it.
constexpr double kKnee = 0.4;
constexpr float kBrightest = 50;  // 10,000 nits, the top of PQ.

/// The inverse OETF of BT.2100, table 5.
double hlg_to_linear(double signal) {
  constexpr double kA = 0.17883277;
  constexpr double kB = 0.28466892;
  constexpr double kC = 0.55991073;
  return signal <= 0.5 ? signal * signal / 3 : (std::exp((signal - kC) / kA) + kB) / 12;
}

/// The EOTF of BT.2100, table 4.
double pq_to_linear(double signal) {
  constexpr double kM1 = 2610.0 / 16384;
  constexpr double kM2 = 2523.0 / 32;
  constexpr double kC1 = 3424.0 / 4096;
  constexpr double kC2 = 2413.0 / 128;
  constexpr double kC3 = 2392.0 / 128;
  const double root = std::pow(signal, 1 / kM2);
  return std::pow(std::max(root - kC1, 0.0) / (kC2 - kC3 * root), 1 / kM1);
}

double compress_highlights(double light) {
  const double excess = (light - kKnee) / (1 - kKnee);
  return excess <= 0 ? light : kKnee + (1 - kKnee) * excess / (1 + excess);
}

}  // namespace

const ToneMap& ToneMap::hlg() {
  static const ToneMap map(hlg_to_linear, 1000, 1.2);
  return map;
}

const ToneMap& ToneMap::pq() {
  static const ToneMap map(pq_to_linear, 10'000, 1);
  return map;
}

ToneMap::ToneMap(double (*to_linear)(double), double peak_nits, double system_gamma) {
  for (int i = 0; i < kSteps; ++i) {
    const double unit = i / (kSteps - 1.0);
    linear_[i] = to_linear(unit);
    gains_[i] = peak_nits / kReferenceWhiteNits * std::pow(unit * unit, system_gamma - 1);
    const double shown = compress_highlights(unit * unit * kBrightest);
    codes_[i] = cv::saturate_cast<uchar>(255 * std::pow(shown, 1 / kDisplayGamma));
  }
  for (int i = 0; i < kSteps; ++i) {
    grays_[i] = rgb(cv::Vec3f::all(i / (kSteps - 1.0F)))[1];
  }
}

uchar ToneMap::encode(float light) const {
  return codes_[index(std::sqrt(std::max(light, 0.0F) * (1 / kBrightest)))];
}

cv::Vec3b ToneMap::rgb(const cv::Vec3f& signal) const {
  const float r = linear_[index(signal[0])];
  const float g = linear_[index(signal[1])];
  const float b = linear_[index(signal[2])];
  const float gain = gains_[index(std::sqrt(0.2627F * r + 0.6780F * g + 0.0593F * b))];
  // From the primaries of BT.2020 to those of BT.709.
  return {encode(gain * (1.6605F * r - 0.5876F * g - 0.0729F * b)),
          encode(gain * (-0.1246F * r + 1.1329F * g - 0.0083F * b)),
          encode(gain * (-0.0182F * r - 0.1006F * g + 1.1188F * b))};
}

}  // namespace kinfant::video
