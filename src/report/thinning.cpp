#include "report/thinning.h"

#include <algorithm>
#include <cmath>

#include "kinfant/point.h"

namespace kinfant::report {
namespace {

int divide_up(int count, int divisor) { return (count + divisor - 1) / divisor; }

std::pair<double, double> extremes_in_order(std::span<const double> values) {
  const double* low = nullptr;
  const double* high = nullptr;
  for (const double& value : values) {
    if (!std::isnan(value)) {
      low = low == nullptr || value < *low ? &value : low;
      high = high == nullptr || value > *high ? &value : high;
    }
  }
  if (low == nullptr) {
    return {kMissing, kMissing};
  }
  return {*std::min(low, high), *std::max(low, high)};
}

}  // namespace

double to_decimals(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(scale * value) / scale;
}

ThinnedValues thin_keeping_peaks(std::span<const double> values, int max_count) {
  const int count = static_cast<int>(values.size());
  if (count <= max_count) {
    return {.values = {values.begin(), values.end()}};
  }
  const int run = divide_up(count, max_count / 2);
  ThinnedValues thinned{.stride = run / 2.0};
  for (int start = 0; start < count; start += run) {
    const auto [first, second] =
        extremes_in_order(values.subspan(start, std::min(run, count - start)));
    thinned.values.push_back(first);
    thinned.values.push_back(second);
  }
  return thinned;
}

std::vector<int> thin_frames(std::span<const double> times_s, int max_count,
                             std::span<const Stretch> kept_whole) {
  const int count = static_cast<int>(times_s.size());
  const int stride = divide_up(count, max_count);
  std::vector<int> frames;
  for (int frame = 0; frame < count; ++frame) {
    const auto holds_frame = [&](Stretch stretch) { return stretch.contains(times_s[frame]); };
    if (frame % stride == 0 || std::ranges::any_of(kept_whole, holds_frame)) {
      frames.push_back(frame);
    }
  }
  return frames;
}

}  // namespace kinfant::report
