#include "video/relight.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace kinfant::video {
namespace {

constexpr int kSamplesAcross = 40;  // There are as many bands.
constexpr std::size_t kMinAgreeing = 8;
constexpr int kClipped = 250;
constexpr float kMinContrast = 30;  // Between dark and bright, to tell an offset from a gain.

struct Sample {
  cv::Point place;
  float level;   // The mean of the two pictures'.
  float change;  // What is not yet explained.
};

float order_statistic(std::span<float> values, std::size_t rank) {
  std::ranges::nth_element(values, values.begin() + rank);
  return values[rank];
}

/// The median if three quarters have its sign, and else 0.
float agreed(std::vector<float> values) {
  const auto up = std::ranges::count_if(values, [](float value) { return value > 0; });
  const auto down = std::ranges::count_if(values, [](float value) { return value < 0; });
  return values.size() >= kMinAgreeing && 4 * std::max(up, down) >= 3 * std::ssize(values)
             ? order_statistic(values, values.size() / 2)
             : 0;
}

/// Black lies off the picture, and white may be brighter than it shows.
std::vector<Sample> samples_of(const cv::Mat& before, const cv::Mat& after, int stride) {
  std::vector<Sample> samples;
  for (int y = stride / 2; y < before.rows; y += stride) {
    for (int x = stride / 2; x < before.cols; x += stride) {
      const float from = before.at<uchar>(y, x);
      const float to = after.at<uchar>(y, x);
      if (std::min(from, to) > 0 && std::max(from, to) < kClipped) {
        samples.push_back({{x, y}, (from + to) / 2, to - from});
      }
    }
  }
  return samples;
}

/// A change that depends only on the grey level.
struct Exposure {
  float offset = 0;
  float gain = 0;
  float typical = 0;

  [[nodiscard]] float at(float level) const { return offset + gain * level; }
};

/// The line through what the dark parts and the bright parts agree on.
Exposure exposure_of(std::span<const Sample> samples) {
  std::vector<float> levels(samples.size());
  std::vector<float> changes(samples.size());
  std::ranges::transform(samples, levels.begin(), &Sample::level);
  std::ranges::transform(samples, changes.begin(), &Sample::change);
  const float typical = agreed(std::move(changes));
  if (typical == 0) {
    return {};
  }
  const float darkest = order_statistic(levels, levels.size() / 20);
  const float brightest = order_statistic(levels, levels.size() - 1 - levels.size() / 20);
  if (brightest - darkest < kMinContrast) {
    return {.gain = typical / std::midpoint(darkest, brightest), .typical = typical};
  }
  const auto middle_of = [&](bool bright, float Sample::* member) {
    std::vector<float> values;
    for (const Sample& sample : samples) {
      if ((sample.level > std::midpoint(darkest, brightest)) == bright) {
        values.push_back(sample.*member);
      }
    }
    return order_statistic(values, values.size() / 2);
  };
  const cv::Point2f dark(middle_of(false, &Sample::level), middle_of(false, &Sample::change));
  const cv::Point2f bright(middle_of(true, &Sample::level), middle_of(true, &Sample::change));
  const float gain = (bright.y - dark.y) / (bright.x - dark.x);
  return {dark.y - gain * dark.x, gain, typical};
}

/// A gain that varies along one direction.
class Bands {
 public:
  Bands(std::span<const Sample> samples, cv::Point2f direction, cv::Size size, int stride)
      : step_(direction / (cv::norm(direction) * stride)),
        origin_(std::min(step_.x * size.width, 0.0F) + std::min(step_.y * size.height, 0.0F) -
                0.5F) {
    std::vector<std::vector<float>> gains((size.width + size.height) / stride + 3);
    for (const Sample& sample : samples) {
      gains[std::lround(position(sample.place))].push_back(sample.change / sample.level);
    }
    gains_.resize(gains.size());
    std::ranges::transform(gains, gains_.begin(), agreed);
  }

  [[nodiscard]] float at(cv::Point place) const {
    const float along = position(place);
    const int band = static_cast<int>(along);
    return gains_[band] + (along - band) * (gains_[band + 1] - gains_[band]);
  }

  /// A band that is alone, or one of two, is an edge that moved.
  [[nodiscard]] bool any() const {
    constexpr int kMinBands = 3;
    return std::ranges::count_if(gains_, [](float gain) { return gain != 0; }) >= kMinBands;
  }

 private:
  [[nodiscard]] float position(cv::Point place) const { return step_.dot(place) - origin_; }

  cv::Point2f step_;
  float origin_;
  std::vector<float> gains_;
};

}  // namespace

Relit relight(const cv::Mat& before, const cv::Mat& after, const cv::Matx23d& to_picture) {
  const int stride = std::max(before.rows / kSamplesAcross, 1);
  std::vector<Sample> samples = samples_of(before, after, stride);
  const Exposure exposure = exposure_of(samples);
  for (Sample& sample : samples) {
    sample.change -= exposure.at(sample.level);
  }
  // A phone held upright stores its sensor's rows as columns.
  std::vector<Bands> all_bands;
  for (int axis = 0; axis < 2; ++axis) {
    Bands bands(samples, cv::Point2d(to_picture(axis, 0), to_picture(axis, 1)), before.size(),
                stride);
    if (bands.any()) {
      for (Sample& sample : samples) {
        sample.change -= sample.level * bands.at(sample.place);
      }
      all_bands.push_back(std::move(bands));
    }
  }
  if (exposure.typical == 0 && all_bands.empty()) {
    return {before};
  }

  cv::Mat_<uchar> relit = before.clone();
  for (int y = 0; y < relit.rows; ++y) {
    for (int x = 0; x < relit.cols; ++x) {
      if (const float level = relit(y, x); level > 0) {
        float change = exposure.at(level);
        for (const Bands& bands : all_bands) {
          change += level * bands.at({x, y});
        }
        relit(y, x) = cv::saturate_cast<uchar>(level + change);
      }
    }
  }
  return {relit, std::abs(exposure.typical)};
}

}  // namespace kinfant::video
