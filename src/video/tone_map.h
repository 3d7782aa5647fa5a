#pragma once

#include <array>
#include <opencv2/core/matx.hpp>

namespace kinfant::video {

/// Turns the colours of high-dynamic-range video (BT.2100) into those of ordinary video (BT.709).
///
/// Shadows and mid-tones keep their light relative to the reference white of BT.2408, and
/// highlights are compressed. The curve is fixed, so it adds no flicker.
class ToneMap {
 public:
  [[nodiscard]] static const ToneMap& hlg();
  [[nodiscard]] static const ToneMap& pq();

  /// From R'G'B' signals of 0 to 1.
  [[nodiscard]] cv::Vec3b rgb(const cv::Vec3f& signal) const;

  /// What `rgb` gives for a gray of this signal.
  [[nodiscard]] uchar gray(float signal) const { return grays_[index(signal)]; }

 private:
  static constexpr int kSteps = 4096;

  ToneMap(double (*to_linear)(double signal), double peak_nits, double system_gamma);

  [[nodiscard]] static int index(float unit) {
    return cvRound(std::min(std::max(unit, 0.0F), 1.0F) * (kSteps - 1));
  }
  [[nodiscard]] uchar encode(float light) const;

  std::array<float, kSteps> linear_{};  // By signal.
  std::array<float, kSteps> gains_{};   // By the root of linear luminance.
  std::array<uchar, kSteps> codes_{};   // By the root of light's share of the brightest.
  std::array<uchar, kSteps> grays_{};   // By signal.
};

}  // namespace kinfant::video
