#include "tracking/network/peaks.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace kinfant {
namespace {

struct Peak {
  double position;
  double height;
};

/// The centroid of what stands above 70% of the highest bin. A peak is about a dozen bins wide,
/// so this is steadier than a parabola through three of them.
Peak find_peak(std::span<const float> scores) {
  const int top = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  const double floor = 0.7 * scores[top];
  int first = top;
  while (first > 0 && scores[first - 1] > floor) {
    --first;
  }
  double moment = 0;
  double mass = 0;
  for (int bin = first; bin < std::ssize(scores) && scores[bin] > floor; ++bin) {
    moment += bin * (scores[bin] - floor);
    mass += scores[bin] - floor;
  }
  return {.position = mass > 0 ? moment / mass : top, .height = scores[top]};
}

Keypoint scored(Point position, double score) {
  return std::isfinite(score) ? keypoint_at(position, std::max(score, 0.0)) : Keypoint{};
}

}  // namespace

Keypoint simcc_peak(std::span<const float> along_x, std::span<const float> along_y) {
  const Peak x = find_peak(along_x);
  const Peak y = find_peak(along_y);
  return scored({x.position, y.position}, std::min(x.height, y.height));
}

Keypoint heatmap_peak(const cv::Mat& heatmap) {
  double score = 0;
  cv::Point top;
  cv::minMaxLoc(heatmap, nullptr, &score, nullptr, &top);

  // The kernel and the bounds are those of ViTPose's reference code.
  cv::Mat smooth;
  cv::GaussianBlur(heatmap, smooth, {11, 11}, 0);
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
  return scored(norm(step) <= kMaxStepCells ? cell + step : cell, score);
}

}  // namespace kinfant
