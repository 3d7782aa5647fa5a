#include "methods/faigcn/fade_gaps.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "methods/path_gaps.h"

namespace kinfant::methods {
namespace {

constexpr int kFadeFrames = 6;
constexpr int kSlowReach = 12;  // Of a Hann window, which then halves what moves at 1 Hz.

double squared_sine(double quarter_turns) {
  return std::pow(std::sin(quarter_turns * std::numbers::pi / 2), 2);
}

Point slow_course(std::span<const Point> path, int frame) {
  Point sum{0, 0};
  for (int lag = 1 - kSlowReach; lag < kSlowReach; ++lag) {
    const Point point = path[std::clamp<int>(frame + lag, 0, std::ssize(path) - 1)];
    sum = sum + squared_sine(1 - 1.0 * lag / kSlowReach) * point;
  }
  return sum / kSlowReach;
}

/// 0 in a gap, and 1 far from any.
std::vector<double> fades(int count, std::span<const numeric::Run> gaps) {
  std::vector<double> weights(count, 1);
  for (const numeric::Run gap : gaps) {
    const int end = std::min(gap.end + kFadeFrames, count);
    for (int frame = std::max(gap.begin - kFadeFrames, 0); frame < end; ++frame) {
      const int away = std::max({gap.begin - frame, frame + 1 - gap.end, 0});
      weights[frame] *= squared_sine(1.0 * away / kFadeFrames);
    }
  }
  return weights;
}

}  // namespace

FadedPath fade_gaps(std::span<const Point> seen) {
  const int count = static_cast<int>(seen.size());
  const std::vector<numeric::Run> gaps = gaps_of(seen);
  if (gaps.empty()) {
    return {{seen.begin(), seen.end()}, 1.0 * count};
  }
  if (gaps.front().size() == count) {
    return {};
  }
  const std::vector<Point> lines = with_straight_lines(seen, gaps);
  const std::vector<double> weights = fades(count, gaps);
  FadedPath faded;
  for (const double weight : weights) {
    faded.frames_seen += weight * weight;
  }
  const double gain = std::sqrt(count / faded.frames_seen);
  for (int frame = 0; frame < count; ++frame) {
    const Point slow = slow_course(lines, frame);
    faded.path.push_back(slow + gain * weights[frame] * (lines[frame] - slow));
  }
  return faded;
}

}  // namespace kinfant::methods
