#include "tracking/network/peaks.h"

#include <algorithm>
#include <functional>
#include <opencv2/imgproc.hpp>
#include <optional>

namespace kinfant::tracking {
namespace {

constexpr std::size_t kMaxModes = 4;
constexpr double kMinShareOfHighest = 0.4;  // What is lower is the ripple of the background.
constexpr double kCrest = 0.7;              // A peak is what stands above this share of its top.
const double kCrestWidths = 2 * std::sqrt(-2 * std::log(kCrest));  // For a Gaussian.

struct RowPeak {
  double position;
  double height;
  double width;
};

/// The centroid of the crest around a bin, or nothing if that holds a higher bin. A peak is about a
/// dozen bins wide, so this is steadier than a parabola through three of them.
std::optional<RowPeak> peak_at(std::span<const float> scores, int top) {
  const double floor = kCrest * scores[top];
  int first = top;
  while (first > 0 && scores[first - 1] > floor) {
    --first;
  }
  double moment = 0;
  double mass = 0;
  for (int bin = first; bin < std::ssize(scores) && scores[bin] > floor; ++bin) {
    if (scores[bin] > scores[top]) {
      return std::nullopt;
    }
    moment += bin * (scores[bin] - floor);
    mass += scores[bin] - floor;
  }
  if (!(mass > 0)) {
    return RowPeak{1.0 * top, scores[top], 0};
  }
  // The crest is nearly a parabola, whose area is two thirds of its base times its height.
  return RowPeak{moment / mass, scores[top], 1.5 * mass / (scores[top] - floor) / kCrestWidths};
}

std::vector<RowPeak> row_peaks(std::span<const float> scores) {
  const int highest = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  std::vector<RowPeak> peaks = {*peak_at(scores, highest)};
  for (int bin = 1; bin + 1 < std::ssize(scores); ++bin) {
    if (scores[bin] < scores[highest] && scores[bin] > kMinShareOfHighest * scores[highest] &&
        scores[bin] > scores[bin - 1] && scores[bin] >= scores[bin + 1]) {
      if (const std::optional<RowPeak> peak = peak_at(scores, bin)) {
        peaks.push_back(*peak);
      }
    }
  }
  return peaks;
}

/// The kernel and the bounds are those of ViTPose's reference code.
Point refined(const cv::Mat& smooth, cv::Point top) {
  const auto at = [&](int dx, int dy) {
    const int x = std::clamp(top.x + dx, 0, smooth.cols - 1);
    const int y = std::clamp(top.y + dy, 0, smooth.rows - 1);
    return std::log(std::clamp<double>(smooth.at<float>(y, x), 0.001, 50));
  };
  const Point slope = 0.5 * Point{at(1, 0) - at(-1, 0), at(0, 1) - at(0, -1)};
  const double xx = at(1, 0) - 2 * at(0, 0) + at(-1, 0);
  const double yy = at(0, 1) - 2 * at(0, 0) + at(0, -1);
  const double xy = 0.5 * (at(1, 1) - 2 * at(0, 0) + at(-1, -1) - xx - yy);
  const Point step =
      Point{xy * slope.y - yy * slope.x, xy * slope.x - xx * slope.y} / (xx * yy - xy * xy);

  // On a flat or broken map the step can lead anywhere, and the highest cell is the better guess.
  constexpr double kMaxStepCells = 2;
  const Point cell{static_cast<double>(top.x), static_cast<double>(top.y)};
  return norm(step) <= kMaxStepCells ? cell + step : cell;
}

}  // namespace

std::vector<Mode> simcc_modes(std::span<const float> along_x, std::span<const float> along_y) {
  std::vector<std::pair<double, Mode>> pairs;  // With the sum of the two logits.
  const std::vector<RowPeak> ys = row_peaks(along_y);
  for (const RowPeak& x : row_peaks(along_x)) {
    for (const RowPeak& y : ys) {
      if (std::isfinite(x.height + y.height)) {
        pairs.emplace_back(x.height + y.height, Mode{{x.position, y.position},
                                                     std::min(x.height, y.height),
                                                     std::hypot(x.width, y.width) / std::sqrt(2)});
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &std::pair<double, Mode>::first);
  std::vector<Mode> modes;
  for (const auto& [sum, mode] : std::span(pairs).first(std::min(kMaxModes, pairs.size()))) {
    // Of two that share their lower peak, the one with the lower other peak is the less likely.
    modes.push_back(mode);
    modes.back().score =
        std::min(mode.score, modes.front().score - (pairs.front().first - sum) / 2);
  }
  return modes;
}

std::vector<Mode> heatmap_modes(const cv::Mat& heatmap) {
  constexpr int kModeRadiusCells = 5;
  cv::Mat smooth;
  cv::GaussianBlur(heatmap, smooth, {11, 11}, 0);
  cv::Mat surroundings;
  cv::dilate(heatmap, surroundings, cv::Mat(), {-1, -1}, kModeRadiusCells / 2);
  cv::Mat tops = heatmap >= surroundings;
  std::vector<Mode> modes;
  while (modes.size() < kMaxModes && cv::hasNonZero(tops)) {
    double score = 0;
    cv::Point top;
    cv::minMaxLoc(heatmap, nullptr, &score, nullptr, &top, tops);
    if (!std::isfinite(score) ||
        (!modes.empty() && score <= kMinShareOfHighest * modes.front().score)) {
      break;
    }
    modes.push_back({refined(smooth, top), score});
    cv::circle(tops, top, kModeRadiusCells, 0, cv::FILLED);
  }
  return modes;
}

}  // namespace kinfant::tracking
