#include "evaluation/movement_trace.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cleaning/sightings.h"
#include "cleaning/stretches.h"
#include "cleaning/trunk.h"
#include "core/body_segments.h"
#include "numeric/filter.h"
#include "numeric/square.h"
#include "numeric/statistics.h"

namespace kinfant::evaluation {
namespace {

constexpr int kTipCount = kTraceChannels / 2;

/// Two for each limb, and then the trunk's four. Of six body parts, a limb and the trunk have only
/// their first.
using Points = std::array<Point, kTipCount + kTrunkJoints.size()>;
using Tips = std::array<Point, kTipCount>;

/// What a trace needs of the poses, in pixels.
struct LimbPaths {
  std::vector<Points> points;  // Per frame.
  std::vector<Point> up;       // Per frame, the trunk's axis in the seconds around it.
  double left_sign = 1;  // -1 if the joints named left lie on the right, as in flipped numbers.
};

LimbPaths limb_paths(const PoseTrack& track) {
  constexpr double kAxisReachS = 2;
  const int count = track.frame_count();
  const bool segments_only = has_segments_only(track.skeleton());
  LimbPaths paths{.points = std::vector<Points>(count)};
  std::vector<double> up_xs(count);
  std::vector<double> up_ys(count);
  std::vector<double> lefts(count);
  for (int frame = 0; frame < count; ++frame) {
    cleaning::Trunk trunk;
    Points& points = paths.points[frame];
    if (segments_only) {
      const SegmentPoints parts = segment_centres(track, frame);
      trunk = {.axis = (parts[kHeadSegment] - parts[kTrunkSegment]) / kHeadToTrunk,
               .shoulders = parts[kFirstLimbSegment] - parts[kFirstLimbSegment + 1]};
      for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
        points[2 * limb] = parts[kFirstLimbSegment + limb];
      }
      points[kTipCount] = parts[kTrunkSegment];
    } else {
      trunk = cleaning::trunk_in(track, frame);
      for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
        points[2 * limb] = track.position(frame, kLimbs[limb].middle);
        points[2 * limb + 1] = track.position(frame, kLimbs[limb].distal);
        points[kTipCount + limb] = track.position(frame, kLimbs[limb].proximal);
      }
    }
    up_xs[frame] = trunk.axis.x;
    up_ys[frame] = trunk.axis.y;
    lefts[frame] = trunk.leftward(trunk.shoulders);
  }
  up_xs = numeric::moving_median(track.times_s(), up_xs, kAxisReachS);
  up_ys = numeric::moving_median(track.times_s(), up_ys, kAxisReachS);
  for (int frame = 0; frame < count; ++frame) {
    paths.up.push_back({up_xs[frame], up_ys[frame]});
  }
  paths.left_sign = numeric::median(lefts) < 0 ? -1 : 1;
  return paths;
}

/// A weighted least-squares line through a point's positions.
struct LineFit {
  double weight = 0;
  double time = 0;
  double time_squared = 0;
  Point position{0, 0};
  Point product{0, 0};

  void add(double w, double t, Point p) {
    weight += w;
    time += w * t;
    time_squared += w * t * t;
    position = position + w * p;
    product = product + (w * t) * p;
  }

  /// Missing if the times' variance is under `least_variance`.
  [[nodiscard]] Point slope(double least_variance) const {
    const double spread = weight * time_squared - time * time;
    return spread > least_variance * weight * weight ? (weight * product - time * position) / spread
                                                     : Point{};
  }
};

Point mean_of_present(std::span<const Point> points) {
  Point sum{0, 0};
  for (const Point point : points) {
    sum = point.present() ? sum + point : sum;
  }
  return sum / static_cast<double>(std::ranges::count_if(points, &Point::present));
}

/// In trunk lengths a step, and 0 where unknown. A line under a Gaussian window gives the same at
/// any frame rate, and across dropped frames.
Tips velocities_at(const LimbPaths& paths, std::span<const double> times_s, double time_s,
                   double step_s) {
  constexpr double kSigmaSteps = 1.5;
  const double reach_s = 3 * kSigmaSteps * step_s;
  const numeric::Run frames = cleaning::frames_of({time_s - reach_s, time_s + reach_s}, times_s);
  std::array<LineFit, std::tuple_size_v<Points>> fits;
  for (int frame = frames.begin; frame < frames.end; ++frame) {
    const double steps = (times_s[frame] - time_s) / step_s;
    const double weight = std::exp(-numeric::square(steps / kSigmaSteps) / 2);
    for (std::size_t i = 0; i < fits.size(); ++i) {
      if (paths.points[frame][i].present()) {
        fits[i].add(weight, steps, paths.points[frame][i]);
      }
    }
  }
  Points slopes;
  std::ranges::transform(fits, slopes.begin(), [](const LineFit& fit) {
    return fit.slope(0.3 * numeric::square(kSigmaSteps));
  });
  const Point of_trunk = mean_of_present(std::span(slopes).subspan(kTipCount));
  const cleaning::Trunk trunk{.axis = frames.size() > 0 ? paths.up[(frames.begin + frames.end) / 2]
                                                        : Point{}};
  Tips velocities;
  std::ranges::transform(std::span(slopes).first(kTipCount), velocities.begin(), [&](Point of_tip) {
    const Point slope = of_tip - of_trunk;
    const Point own{paths.left_sign * trunk.leftward(slope), trunk.headward(slope)};
    return own.present() ? own : Point{0, 0};
  });
  return velocities;
}

std::vector<int> peaks_of(std::span<const double> values) {
  constexpr int kReach = 3;
  const int count = static_cast<int>(values.size());
  std::vector<int> peaks;
  for (int i = kReach; i + kReach < count; ++i) {
    const auto around = values.subspan(i - kReach, 2 * kReach + 1);
    if (std::ranges::max_element(around) == around.begin() + kReach) {
      peaks.push_back(i);
    }
  }
  return peaks;
}

MovementTrace trace_of(const LimbPaths& paths, std::span<const double> times_s, double step_s) {
  constexpr int kSpeedReach = 8;        // In steps.
  constexpr double kLeastSpeed = 0.01;  // Slower movement, which may be noise, counts for less.
  constexpr double kUnit = 48;
  const int count = static_cast<int>((times_s.back() - times_s.front()) / step_s) + 1;
  std::vector<Tips> velocities(count);
  for (int row = 0; row < count; ++row) {
    velocities[row] = velocities_at(paths, times_s, times_s.front() + row * step_s, step_s);
  }
  MovementTrace trace{times_s.front(), step_s,
                      numeric::Matrix<std::int8_t>::zeros(count, kTraceChannels)};
  std::vector<double> speeds(count);
  for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
    std::vector<double> powers(count);
    for (int row = 0; row < count; ++row) {
      const Point middle = velocities[row][2 * limb];
      const Point distal = velocities[row][2 * limb + 1];
      powers[row] = (dot(middle, middle) + dot(distal, distal)) / 2;
      speeds[row] += std::sqrt(powers[row]);
    }
    powers = numeric::moving_mean(powers, kSpeedReach);
    for (int row = 0; row < count; ++row) {
      const double gain = kUnit / std::sqrt(powers[row] + numeric::square(kLeastSpeed));
      for (const std::size_t tip : {2 * limb, 2 * limb + 1}) {
        const Point scaled = gain * velocities[row][tip];
        for (std::size_t channel = 2 * tip; const double value : {scaled.x, scaled.y}) {
          trace.velocities.row(row)[channel++] =
              static_cast<std::int8_t>(std::lround(std::clamp(value, -127.0, 127.0)));
        }
      }
    }
  }
  trace.peaks = peaks_of(speeds);
  return trace;
}

}  // namespace

std::vector<MovementTrace> movement_traces(const PoseTrack& raw) {
  constexpr double kStepS = 0.1;
  constexpr double kStepFrames = 3;
  if (raw.frame_count() < 2) {
    return {};
  }
  const PoseTrack track = cleaning::confident_joints(raw);
  const LimbPaths paths = limb_paths(track);
  std::vector<MovementTrace> traces = {trace_of(paths, track.times_s(), kStepS)};
  const double by_frames_s = kStepFrames / cleaning::frame_rate_of(track).typical_hz;
  // From 12 to 62 frames a second.
  if (const double ratio = by_frames_s / kStepS;
      std::abs(ratio - 1) > 0.01 && ratio > 0.48 && ratio < 2.51) {
    traces.push_back(trace_of(paths, track.times_s(), by_frames_s));
  }
  return traces;
}

MovementTrace mirrored_trace(MovementTrace trace) {
  for (int row = 0; row < trace.velocities.rows(); ++row) {
    const std::span<std::int8_t> values = trace.velocities.row(row);
    for (std::size_t left = 0; left < values.size(); left += 2UL * kTraceChannelsPerLimb) {
      std::ranges::swap_ranges(values.subspan(left, kTraceChannelsPerLimb),
                               values.subspan(left + kTraceChannelsPerLimb, kTraceChannelsPerLimb));
    }
    for (std::size_t x = 0; x < values.size(); x += 2) {
      values[x] = static_cast<std::int8_t>(-values[x]);
    }
  }
  return trace;
}

}  // namespace kinfant::evaluation
