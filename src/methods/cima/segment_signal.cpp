#include "methods/cima/segment_signal.h"

#include <algorithm>

#include "cleaning/body_track.h"
#include "cleaning/trunk.h"
#include "methods/sampling.h"
#include "motion/joint_motion.h"
#include "numeric/filter.h"
#include "numeric/path_statistics.h"
#include "numeric/resample.h"

namespace kinfant::methods {
namespace {

using Path = std::vector<Point>;
using SegmentPaths = std::array<Path, kSegmentCount>;
using Fits = std::vector<std::optional<cleaning::BodyFit>>;

// Long enough not to ring like a jump, too short for the envelopes to swing out in it.
constexpr int kJoinSamples = 30;

// Of a period. Pose-LBP allows its windows the same fifth of missing joints.
constexpr double kMinSeenShare = 0.8;

// The whole band of movement, and no more than a recording of 15 frames a second holds.
constexpr numeric::LowPass kBand{.pass_hz = motion::kMaxMovementHz, .stop_hz = 7.5};

// In trunk lengths. MEMD would take the rounding error on a still segment for an oscillation.
constexpr double kResolution = 1e-7;

// The same map for every frame that has one. Its shift does not matter, since means are removed.
Fits held_still(Fits fits) {
  Path axes;
  for (const std::optional<cleaning::BodyFit>& fit : fits) {
    axes.push_back(fit ? fit->to_body.inverse().x_axis : Point{});
  }
  const numeric::Similarity to_body =
      numeric::Similarity{.x_axis = numeric::centre_of(axes)}.inverse();
  for (std::optional<cleaning::BodyFit>& fit : fits) {
    if (fit) {
      fit->to_body = to_body;
    }
  }
  return fits;
}

// Each head joint is counted from its own mean, so that the head does not jump when an ear hides.
PoseTrack in_body_frame(PoseTrack track, const SegmentSignalOptions& options) {
  const Fits fits = options.fixed_camera ? held_still(cleaning::fit_body_frames(track))
                                         : cleaning::fit_body_frames(track);
  const bool has_joints = !has_segments_only(track.skeleton());
  for (int index = 0; index < track.skeleton().size(); ++index) {
    const Path path = cleaning::body_path(track, index, fits);
    const std::optional<Joint> joint = joint_named(track.skeleton().names()[index]);
    Point origin{0, 0};
    if (has_joints && std::ranges::count(kHeadJoints, joint) > 0) {
      origin =
          std::ranges::count(options.head_joints, joint) > 0 ? numeric::centre_of(path) : Point{};
    }
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      track.at(frame, index) = keypoint_at(path[frame] - origin, kMissing);
    }
  }
  return track;
}

SegmentPaths resampled_segments(const PoseTrack& body, numeric::Run frames, double step_s,
                                bool filtered) {
  constexpr double kMaxOversampling = 16;
  const std::span<const double> times_s = frames.of<double>(body.times_s());
  // The last frame lasts a step like any other, so that 5 s hold a period at any frame rate.
  const numeric::ResampleOptions grid{
      .start_s = times_s.front(),
      .rate_hz = kCimaRateHz,
      .count =
          static_cast<int>(std::lround((times_s.back() - times_s.front() + step_s) * kCimaRateHz)),
      .oversampling = static_cast<int>(
          std::clamp(std::round(1 / (step_s * kCimaRateHz)), 1.0, kMaxOversampling)),
      .max_gap_s = cleaning::kMaxBridgedS};
  SegmentPaths paths;
  for (int frame = frames.begin; frame < frames.end; ++frame) {
    const SegmentPoints centres = segment_centres(body, frame);
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      paths[segment].push_back(centres[segment]);
    }
  }
  for (Path& path : paths) {
    path = numeric::resample(times_s, path, grid);
    if (filtered) {
      path = numeric::low_pass(path, kCimaRateHz, kBand);
    }
  }
  return paths;
}

// Gaps become straight lines, and the ends are held. A segment that is never seen stays at 0.
Path centred_and_filled(Path path) {
  const Point centre = numeric::centre_of(path);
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

std::bitset<kSegmentCount> seen_in(const SegmentPaths& paths, int first_sample) {
  std::bitset<kSegmentCount> seen;
  for (int segment = 0; segment < kSegmentCount; ++segment) {
    const auto period = std::span(paths[segment]).subspan(first_sample, kPeriodSamples);
    seen[segment] =
        std::ranges::count_if(period, &Point::present) >= kMinSeenShare * kPeriodSamples;
  }
  return seen;
}

}  // namespace

SegmentSignal segment_signal(const AssessedRecording& recording,
                             const SegmentSignalOptions& options) {
  const PoseTrack body = in_body_frame(recording.trusted, options);
  const double step_s = body.median_step_s();
  SegmentSignal signal;
  SegmentPaths joined;
  for (const Stretch stretch : recording.usable) {
    const numeric::Run frames = frames_in(body, stretch);
    if (frames.size() < 2) {
      continue;
    }
    const SegmentPaths paths = resampled_segments(body, frames, step_s, options.low_pass);
    const int start = joined[0].empty() ? 0 : static_cast<int>(joined[0].size()) + kJoinSamples;
    for (int first = 0; first + kPeriodSamples <= std::ssize(paths[0]); first += kPeriodSamples) {
      const double start_s = body.time_s(frames.begin) + first / kCimaRateHz;
      const double end_s = std::min(start_s + kPeriodSamples / kCimaRateHz, stretch.end_s);
      signal.periods.push_back({{start_s, end_s}, start + first, seen_in(paths, first)});
    }
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      joined[segment].resize(start);
      joined[segment].insert(joined[segment].end(), paths[segment].begin(), paths[segment].end());
    }
  }
  signal.samples.resize(joined[0].size());
  for (int segment = 0; segment < kSegmentCount; ++segment) {
    const Path path = centred_and_filled(std::move(joined[segment]));
    for (std::size_t t = 0; t < path.size(); ++t) {
      signal.samples[t][2 * segment] = path[t].x;
      signal.samples[t][2 * segment + 1] = path[t].y;
    }
  }
  return signal;
}

}  // namespace kinfant::methods
