#include "methods/cima/part_signal.h"

#include <algorithm>

#include "cleaning/body_track.h"
#include "cleaning/trunk.h"
#include "methods/path_gaps.h"
#include "methods/sampling.h"
#include "motion/joint_motion.h"
#include "numeric/filter.h"
#include "numeric/path_statistics.h"
#include "numeric/resample.h"

namespace kinfant {
namespace {

using Path = std::vector<Point>;
using PartPaths = std::array<Path, kPartCount>;
using Fits = std::vector<std::optional<BodyFit>>;

// Long enough not to ring like a jump, too short for the envelopes to swing out in it.
constexpr int kJoinSamples = 30;

// Of a period. Pose-LBP allows its windows the same fifth of missing joints.
constexpr double kMinSeenShare = 0.8;

// The whole band of movement, and no more than a recording of 15 frames a second holds.
constexpr LowPass kBand{.pass_hz = kMaxMovementHz, .stop_hz = 7.5};

// In trunk lengths. MEMD would take the rounding error on a still part for an oscillation.
constexpr double kResolution = 1e-7;

// The same map for every frame that has one. Its shift does not matter, since means are removed.
Fits held_still(Fits fits) {
  Path axes;
  for (const std::optional<BodyFit>& fit : fits) {
    axes.push_back(fit ? fit->to_body.inverse().x_axis : Point{});
  }
  const Similarity to_body = Similarity{.x_axis = centre_of(axes)}.inverse();
  for (std::optional<BodyFit>& fit : fits) {
    if (fit) {
      fit->to_body = to_body;
    }
  }
  return fits;
}

// Each head joint is counted from its own mean, so that the head does not jump when an ear hides.
PoseTrack in_body_frame(PoseTrack track, const PartSignalOptions& options) {
  const Fits fits =
      options.fixed_camera ? held_still(fit_body_frames(track)) : fit_body_frames(track);
  const bool has_joints = !has_parts_only(track.skeleton());
  for (int index = 0; index < track.skeleton().size(); ++index) {
    const Path path = body_path(track, index, fits);
    const std::optional<Joint> joint = joint_named(track.skeleton().names()[index]);
    Point origin{0, 0};
    if (has_joints && std::ranges::count(kHeadJoints, joint) > 0) {
      origin = std::ranges::count(options.head_joints, joint) > 0 ? centre_of(path) : Point{};
    }
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      track.at(frame, index) = keypoint_at(path[frame] - origin, kMissing);
    }
  }
  return track;
}

PartPaths resampled_parts(const PoseTrack& body, Run frames, double step_s, bool filtered) {
  constexpr double kMaxOversampling = 16;
  const std::span<const double> times_s = frames.of<double>(body.times_s());
  // The last frame lasts a step like any other, so that 5 s hold a period at any frame rate.
  const ResampleOptions grid{
      .start_s = times_s.front(),
      .rate_hz = kCimaRateHz,
      .count =
          static_cast<int>(std::lround((times_s.back() - times_s.front() + step_s) * kCimaRateHz)),
      .oversampling = static_cast<int>(
          std::clamp(std::round(1 / (step_s * kCimaRateHz)), 1.0, kMaxOversampling)),
      .max_gap_s = kMaxBridgedS};
  PartPaths paths;
  for (int frame = frames.begin; frame < frames.end; ++frame) {
    const PartPoints centres = part_centres(body, frame);
    for (int part = 0; part < kPartCount; ++part) {
      paths[part].push_back(centres[part]);
    }
  }
  for (Path& path : paths) {
    path = resample(times_s, path, grid);
    if (filtered) {
      path = low_pass(path, kCimaRateHz, kBand);
    }
  }
  return paths;
}

// Gaps become straight lines, and the ends are held. A part that is never seen stays at 0.
Path centred_and_filled(Path path) {
  const Point centre = centre_of(path);
  if (!centre.present()) {
    return Path(path.size(), Point{0, 0});
  }
  path = with_straight_lines(path, gaps_of(path));
  for (Point& point : path) {
    const Point steps = (point - centre) / kResolution;
    point = kResolution * Point{std::round(steps.x), std::round(steps.y)};
  }
  return path;
}

std::bitset<kPartCount> seen_in(const PartPaths& paths, int first_sample) {
  std::bitset<kPartCount> seen;
  for (int part = 0; part < kPartCount; ++part) {
    const auto period = std::span(paths[part]).subspan(first_sample, kPeriodSamples);
    seen[part] = std::ranges::count_if(period, &Point::present) >= kMinSeenShare * kPeriodSamples;
  }
  return seen;
}

}  // namespace

PartSignal part_signal(const AssessedRecording& recording, const PartSignalOptions& options) {
  const PoseTrack body = in_body_frame(recording.trusted, options);
  const double step_s = body.median_step_s();
  PartSignal signal;
  PartPaths joined;
  for (const Stretch stretch : recording.usable) {
    const Run frames = frames_in(body, stretch);
    if (frames.size() < 2) {
      continue;
    }
    const PartPaths paths = resampled_parts(body, frames, step_s, options.low_pass);
    const int start = joined[0].empty() ? 0 : static_cast<int>(joined[0].size()) + kJoinSamples;
    for (int first = 0; first + kPeriodSamples <= std::ssize(paths[0]); first += kPeriodSamples) {
      const double start_s = body.time_s(frames.begin) + first / kCimaRateHz;
      const double end_s = std::min(start_s + kPeriodSamples / kCimaRateHz, stretch.end_s);
      signal.periods.push_back({{start_s, end_s}, start + first, seen_in(paths, first)});
    }
    for (int part = 0; part < kPartCount; ++part) {
      joined[part].resize(start);
      joined[part].insert(joined[part].end(), paths[part].begin(), paths[part].end());
    }
  }
  signal.samples.resize(joined[0].size());
  for (int part = 0; part < kPartCount; ++part) {
    const Path path = centred_and_filled(std::move(joined[part]));
    for (std::size_t t = 0; t < path.size(); ++t) {
      signal.samples[t][2 * part] = path[t].x;
      signal.samples[t][2 * part + 1] = path[t].y;
    }
  }
  return signal;
}

}  // namespace kinfant
