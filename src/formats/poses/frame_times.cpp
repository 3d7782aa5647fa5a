#include "formats/poses/frame_times.h"

#include <cmath>

#include "core/error.h"
#include "core/limits.h"

namespace kinfant::formats {
namespace {

/// Lets 30 pass for 29.97 or for a phone's wavering rate, but not 25 for 24.
constexpr double kRateTolerance = 0.02;

/// No camera for this purpose is slower or faster; times in another unit give such rates.
constexpr double kMinRateHz = 0.5;
constexpr double kMaxRateHz = 2000;

std::vector<double> own_times_s(const Detections& detections) {
  const std::vector<Detections::FrameTime>& known = detections.times();
  std::vector<double> times_s = {0};
  for (std::size_t i = 1; i < known.size(); ++i) {
    const int steps = known[i].frame - known[i - 1].frame;
    const double from_s = times_s.back();
    const double to_s = known[i].time_s - known.front().time_s;
    for (int step = 1; step <= steps; ++step) {
      const double time_s = std::lerp(from_s, to_s, static_cast<double>(step) / steps);
      if (!(std::isfinite(time_s) && time_s > times_s.back())) {
        throw input_error("{}: the time of frame {} cannot be told from the one before.",
                          detections.name(), known[i].frame);
      }
      times_s.push_back(time_s);
    }
  }
  return times_s;
}

void check_rate(const Detections& detections, double rate_hz, std::optional<double> fps) {
  if (rate_hz < kMinRateHz || rate_hz > kMaxRateHz) {
    throw input_error(
        "{}: its times give {:.4g} frames a second, outside {} to {}. Check their unit.",
        detections.name(), rate_hz, kMinRateHz, kMaxRateHz);
  }
  if (fps && std::abs(rate_hz / *fps - 1) > kRateTolerance) {
    throw input_error(
        "{}: its own times give {:.4g} frames a second, but `fps` says {}. Leave `fps` out or, if "
        "the file's times are wrong, delete their column.",
        detections.name(), rate_hz, *fps);
  }
}

}  // namespace

std::vector<double> frame_times_s(const Detections& detections, std::optional<double> fps) {
  if (fps && !(*fps >= kMinRateHz && *fps <= kMaxRateHz)) {
    throw input_error("`fps` is {}. Give a rate from {} to {}.", *fps, kMinRateHz, kMaxRateHz);
  }
  std::vector<double> times_s;
  if (!detections.times().empty()) {
    times_s = own_times_s(detections);
    if (times_s.size() > 1) {
      check_rate(detections, static_cast<double>(times_s.size() - 1) / times_s.back(), fps);
    }
  } else if (fps) {
    for (int frame = 0; frame < detections.frame_count(); ++frame) {
      times_s.push_back(frame / *fps);
    }
  } else if (detections.has_computer_times) {
    throw input_error(
        "{}: its times are those of the computer that processed it, not the video's, and every "
        "speed "
        "depends on them. Give the video's frame rate with `fps`.",
        detections.name());
  } else {
    throw input_error(
        "{}: holds no frame rate, and every speed depends on it. Give the video's with `fps`.",
        detections.name());
  }
  if (times_s.back() > kMaxDurationS) {
    throw input_error("{}: lasts {:.0f} minutes, and the limit is {:.0f}. Split the recording.",
                      detections.name(), times_s.back() / 60, kMaxDurationS / 60);
  }
  return times_s;
}

}  // namespace kinfant::formats
