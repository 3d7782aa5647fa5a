#include "methods/sampling.h"

#include <algorithm>

#include "cleaning/body_track.h"
#include "cleaning/incident.h"
#include "motion/noise_floor.h"
#include "numeric/resample.h"

namespace kinfant {
namespace {

constexpr double kRoundingS = 1e-4;

/// When `elapsed_s` of usable time have passed. Between two stretches, the side is `rounding_s`'s.
double time_after(std::span<const Stretch> usable, double elapsed_s, double rounding_s) {
  for (const Stretch stretch : usable) {
    if (elapsed_s + rounding_s < stretch.duration_s()) {
      return std::clamp(stretch.start_s + elapsed_s, stretch.start_s, stretch.end_s);
    }
    elapsed_s -= stretch.duration_s();
  }
  return usable.back().end_s;
}

}  // namespace

PoseTrack body_track_at(const PoseTrack& trusted, double rate_hz) {
  PoseTrack body = to_body_track(trusted);
  if (body.frame_count() < 2) {
    return body;
  }
  constexpr double kSameRate = 0.01;
  const double span_s = body.times_s().back() - body.time_s(0);
  const ResampleOptions grid{
      .start_s = body.time_s(0),
      .rate_hz = rate_hz,
      .count = static_cast<int>((span_s + kRoundingS) * rate_hz) + 1,
      .oversampling = std::max(
          static_cast<int>(std::ceil(1 / (body.median_step_s() * rate_hz) - kSameRate)), 1),
      .max_gap_s = kMaxBridgedS};
  std::vector<double> times_s(grid.count);
  for (int frame = 0; frame < grid.count; ++frame) {
    times_s[frame] = grid.start_s + frame / rate_hz;
  }
  PoseTrack result(body.skeleton(), std::move(times_s));
  for (const std::string& name : body.skeleton().names()) {
    const Joint joint = *joint_named(name);
    const std::vector<Point> path = resample(body.times_s(), joint_path(body, joint), grid);
    for (int frame = 0; frame < grid.count; ++frame) {
      result.at(frame, joint) = keypoint_at(path[frame], kMissing);
    }
  }
  return result;
}

Run frames_in(const PoseTrack& track, Stretch stretch) {
  const auto first_from = [&times_s = track.times_s()](double time_s) {
    return static_cast<int>(std::ranges::lower_bound(times_s, time_s - kRoundingS) -
                            times_s.begin());
  };
  return {first_from(stretch.start_s), first_from(stretch.end_s)};
}

PoseTrack part_of(const PoseTrack& track, Run frames) {
  const auto times_s = frames.of<double>(track.times_s());
  PoseTrack part(track.skeleton(), {times_s.begin(), times_s.end()});
  for (int frame = 0; frame < frames.size(); ++frame) {
    std::ranges::copy(track.pose(frames.begin + frame), part.pose(frame).begin());
  }
  return part;
}

std::vector<Stretch> equal_windows(std::span<const Stretch> usable, double window_s) {
  const double total_s = total_duration_s(usable);
  // At a tie, such as 30 s in windows of 20 s, rounding in a file must not decide.
  constexpr double kTieS = 0.01;
  const int count = std::max(static_cast<int>(std::lround((total_s + kTieS) / window_s)), 1);
  std::vector<Stretch> windows(count);
  for (int i = 0; i < count; ++i) {
    windows[i] = {time_after(usable, total_s * i / count, kRoundingS),
                  time_after(usable, total_s * (i + 1) / count, -kRoundingS)};
  }
  return windows;
}

}  // namespace kinfant
