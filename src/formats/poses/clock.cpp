#include "formats/poses/clock.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/limits.h"

namespace kinfant::formats {
namespace {

double lower_median(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) {
    return 1;
  }
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// How much the time that `lag` steps take usually differs from that of the next `lag` steps.
double unsteadiness(const std::vector<double>& lateness, std::size_t lag) {
  std::vector<double> changes;
  for (std::size_t i = 2 * lag; i < lateness.size(); ++i) {
    changes.push_back(std::abs(lateness[i] - 2 * lateness[i - lag] + lateness[i - 2 * lag]));
  }
  return lower_median(std::move(changes));
}

/// A camera's times, however rounded or jittery, keep to a grid, so many steps are as steady as
/// one. Each time of processing starts where the last ended, so n steps are sqrt(n) times as
/// unsteady. The line is drawn at the geometric mean of the two.
bool drifts(const std::vector<double>& steps, double step) {
  constexpr std::size_t kShortestLag = 8;
  constexpr std::size_t kLongestLag = 16;
  constexpr double kExactSteps = 1e-3;
  const std::size_t lag = std::min(kLongestLag, steps.size() / 4);
  if (lag < kShortestLag) {
    return false;
  }
  std::vector<double> lateness = {0};
  for (const double one : steps) {  // Frames without a row take whole steps.
    lateness.push_back(lateness.back() + std::remainder(one, step));
  }
  const double of_one = unsteadiness(lateness, 1);
  return of_one > kExactSteps * step && unsteadiness(lateness, lag) > std::pow(lag, 0.25) * of_one;
}

}  // namespace

bool is_calendar_time(double time_s) { return time_s > kMaxDurationS; }

std::optional<VideoClock> video_clock(std::string_view key, std::span<const double> ticks) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < ticks.size(); ++i) {
    steps.push_back(ticks[i] - ticks[i - 1]);
  }
  const double step = lower_median(steps);
  // Where the name gives no unit, the step does: no video has under one frame a second.
  const bool milliseconds = key.ends_with("_ms") || (!key.ends_with("_s") && step > 1);
  const VideoClock clock = {.ticks_per_s = milliseconds ? 1000.0 : 1.0, .step = step};
  if ((!ticks.empty() && is_calendar_time(ticks.front() / clock.ticks_per_s)) ||
      drifts(steps, step)) {
    return std::nullopt;
  }
  return clock;
}

}  // namespace kinfant::formats
