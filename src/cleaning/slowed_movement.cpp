#include "cleaning/slowed_movement.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "motion/noise_floor.h"
#include "numeric/runs.h"
#include "numeric/statistics.h"

namespace kinfant::cleaning {
namespace {

constexpr double kPaceLagS = 0.25;  // Over less, slowed movement is lost in the tracker's noise.
constexpr int kLeastEndSeconds = 2;
constexpr int kLeastSlowedSeconds = 10;
constexpr double kLeastSlowedSpeed = 0.025;  // Trunk lengths a second. Less is rest.
constexpr double kLeastAccelerationRatio = 4;
constexpr double kLeastTempoRatio = 1.5;

/// The root mean squares over the limbs' joints, for each second in which some are seen.
struct Paces {
  std::vector<double> start_s;
  std::vector<double> speed;
  std::vector<double> acceleration;
};

Paces paces_of(const PoseTrack& body) {
  const double step_s = body.median_step_s();
  const int second = static_cast<int>(std::lround(1 / step_s));
  const int lag = static_cast<int>(std::lround(kPaceLagS / step_s));
  const double lag_s = lag * step_s;
  Paces paces;
  for (int first = lag; first + second + lag <= body.frame_count(); first += second) {
    double speed = 0;
    double acceleration = 0;
    int count = 0;
    for (int frame = first; frame < first + second; ++frame) {
      for (const Joint joint : motion::kMovingJoints) {
        const Point in = body.position(frame, joint) - body.position(frame - lag, joint);
        const Point out = body.position(frame + lag, joint) - body.position(frame, joint);
        if (in.present() && out.present()) {
          speed += dot(out + in, out + in);
          acceleration += dot(out - in, out - in);
          ++count;
        }
      }
    }
    if (acceleration > 0) {
      paces.start_s.push_back(body.time_s(first));
      paces.speed.push_back(std::sqrt(speed / count) / (2 * lag_s));
      paces.acceleration.push_back(std::sqrt(acceleration / count) / (lag_s * lag_s));
    }
  }
  return paces;
}

/// The run that lies lowest against the rest, by least squares on the logarithms.
numeric::Run lowest_run(std::span<const double> values) {
  const int count = static_cast<int>(values.size());
  std::vector<double> sums = {0};
  for (const double value : values) {
    sums.push_back(sums.back() + std::log(value));
  }
  const double mean = sums.back() / count;
  numeric::Run lowest{0, 0};
  double most = 0;
  for (int size = 1; size < count; ++size) {
    const double scale = 1 / std::sqrt(1.0 * size * (count - size));
    for (int begin = 0; begin + size <= count; ++begin) {
      if (const double drop = scale * (size * mean - sums[begin + size] + sums[begin]);
          drop > most) {
        most = drop;
        lowest = {begin, begin + size};
      }
    }
  }
  return lowest;
}

}  // namespace

std::optional<Finding> slowed_movement(const PoseTrack& body) {
  const Paces paces = paces_of(body);
  const int count = static_cast<int>(paces.start_s.size());
  const numeric::Run middle = lowest_run(paces.acceleration);
  if (middle.size() < std::max(kLeastSlowedSeconds, count / 2) ||
      std::min(middle.begin, count - middle.end) < kLeastEndSeconds ||
      numeric::median(middle.of<double>(paces.speed)) < kLeastSlowedSpeed) {
    return std::nullopt;
  }
  const auto acceleration = [&](numeric::Run run) {
    return numeric::mean(run.of<double>(paces.acceleration));
  };
  // Smaller movements keep their tempo, and in a rest the noise raises it.
  const auto tempo = [&](numeric::Run run) {
    return acceleration(run) / numeric::mean(run.of<double>(paces.speed));
  };
  for (const numeric::Run end : {numeric::Run{0, middle.begin}, {middle.end, count}}) {
    if (acceleration(end) < kLeastAccelerationRatio * acceleration(middle) ||
        tempo(end) < kLeastTempoRatio * tempo(middle)) {
      return std::nullopt;
    }
  }
  return Finding{
      "may_be_slow_motion",
      fmt::format(
          "From {:.0f} s to {:.0f} s the limbs move at a much slower tempo than before and "
          "after, as in a phone's slow motion. Watch the video. If it is slowed, its speeds "
          "and scores are wrong: record an ordinary one. If the infant really slowed down, "
          "they stand.",
          paces.start_s[middle.begin], paces.start_s[middle.end])};
}

}  // namespace kinfant::cleaning
