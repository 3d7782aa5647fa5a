#include "tracking/solve/joint_path.h"

#include <algorithm>

#include "numeric/smooth_path.h"
#include "numeric/square.h"
#include "tracking/solve/flow_field.h"

namespace kinfant::tracking {
namespace {

// Lengths are in trunks.
constexpr double kTolerance = 0.25;  // A candidate this far off the path counts a quarter.
constexpr double kJumpLength = 0.5;
constexpr int kRounds = 4;

// Where a kick starts or ends, a patch may cling to the bedding and look sound. So a step is in
// doubt by the fastest that the path goes in the moment around it.
constexpr double kMomentS = 0.07;
constexpr double kKickSpeed = 1;             // Per second.
constexpr double kKickErrorPerSpeed = 0.06;  // After one second.

struct Dynamics {
  double diffusion;  // Of the velocity, per second cubed. Any less would flatten real kicks.
  numeric::StepDistortion distortion;
};

/// The flow at an elbow or a knee is the least true, since the rest of the limb passes over it.
Dynamics dynamics_of(Joint joint) {
  if (!on_limb(joint)) {
    return {2, {0.25, 0.3}};
  }
  return std::ranges::count(kLimbs, joint, &Limb::middle) > 0 ? Dynamics{200, {0.4, 1}}
                                                              : Dynamics{800, {0.2, 0.3}};
}

/// The path is fitted as a still camera would see it, so that shake is no acceleration.
std::vector<Point> camera_offsets(const Observations& observations) {
  std::vector<Point> offsets;
  for (Point sum{0, 0}; const Observation& seen : observations.frames) {
    sum = sum + seen.body_shift.point();
    offsets.push_back(sum);
  }
  return offsets;
}

/// For each step, the variance that is added where the path may have jumped since the last
/// keyframe.
std::vector<double> jump_variances(std::span<const Candidate> candidates,
                                   std::span<const Association> associations,
                                   const Observations& observations) {
  std::vector<double> variances(observations.frames.size(), 0);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const int frame = candidates[i].frame;
    variances[frame] += numeric::square(numeric::square(associations[i].jump) * kJumpLength *
                                        observations.frames[frame].trunk_px);
  }
  for (int frame = static_cast<int>(variances.size()) - 2; frame >= 0; --frame) {
    variances[frame] += observations.frames[frame].keyframe ? 0 : variances[frame + 1];
  }
  return variances;
}

/// The path's highest speed against the body within a moment of step `i`.
double fastest_near(std::span<const JointEstimate> path, const Observations& observations,
                    std::size_t i) {
  const std::deque<Observation>& frames = observations.frames;
  std::size_t k = i;
  while (k > 1 && frames[i].time_s - frames[k - 1].time_s <= kMomentS) {
    --k;
  }
  double fastest = 0;
  for (; k < frames.size() && frames[k].time_s - frames[i].time_s <= kMomentS; ++k) {
    const double length =
        distance(path[k].position - path[k - 1].position, frames[k].body_shift.point());
    fastest = std::max(fastest, length / (frames[k].time_s - frames[k - 1].time_s));
  }
  return fastest;
}

/// The flow along the last round's path, if there was one.
std::vector<numeric::PathSample> steps_along(std::span<const JointEstimate> path,
                                             std::span<const double> jumps, double diffusion,
                                             const Observations& observations) {
  const std::deque<Observation>& frames = observations.frames;
  std::vector<numeric::PathSample> samples;
  samples.reserve(frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Observation& seen = frames[i];
    numeric::PathSample sample{.time = seen.time_s,
                               .velocity_diffusion = diffusion * numeric::square(seen.trunk_px)};
    if (i > 0 && path[i].position.present()) {
      const double elapsed_s = seen.time_s - frames[i - 1].time_s;
      const Step step = step_at(seen, elapsed_s, midpoint(path[i - 1].position, path[i].position));
      sample.step = step.shift - seen.body_shift.point();
      const double speed2 = numeric::square(fastest_near(path, observations, i));
      const double kick = speed2 / (speed2 + numeric::square(kKickSpeed * seen.trunk_px));
      sample.step_precision = 1 / (step.variance + jumps[i] +
                                   kick * numeric::square(kKickErrorPerSpeed) * speed2 * elapsed_s);
      sample.velocity_diffusion += jumps[i] / (elapsed_s * elapsed_s * elapsed_s);
    }
    samples.push_back(sample);
  }
  return samples;
}

numeric::PathSample with_fix(numeric::PathSample sample, Point fix, double precision) {
  if (precision > 0) {
    sample.fix_precision += precision;
    sample.fix = sample.fix + precision / sample.fix_precision * (fix - sample.fix);
  }
  return sample;
}

}  // namespace

std::vector<JointEstimate> fit_path(Joint joint, std::span<const Candidate> candidates,
                                    std::span<const Association> associations,
                                    const Observations& observations) {
  const Dynamics dynamics = dynamics_of(joint);
  const std::vector<Point> offsets = camera_offsets(observations);
  const std::vector<double> jumps = jump_variances(candidates, associations, observations);
  std::vector<JointEstimate> path(offsets.size());
  // Candidates far from the last round's path count for less.
  const auto weight = [&](std::size_t i) {
    const Candidate& candidate = candidates[i];
    const double off = distance(candidate.position, path[candidate.frame].position) /
                       (kTolerance * observations.frames[candidate.frame].trunk_px);
    return associations[i].probability /
           (candidate.fixed || std::isnan(off) ? 1 : numeric::square(1 + numeric::square(off)));
  };
  for (int round = 0; round < kRounds; ++round) {
    std::vector<numeric::PathSample> samples =
        steps_along(path, jumps, dynamics.diffusion, observations);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const int frame = candidates[i].frame;
      samples[frame] = with_fix(samples[frame], candidates[i].position - offsets[frame],
                                weight(i) / candidates[i].variance);
    }
    const std::vector<numeric::PathEstimate> smoothed =
        numeric::smooth_path(samples, dynamics.distortion);
    for (std::size_t i = 0; i < path.size(); ++i) {
      path[i] = {smoothed[i].position + offsets[i], std::sqrt(smoothed[i].variance)};
    }
  }
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    path[candidates[i].frame].score += weight(i) * candidates[i].score;
  }
  return path;
}

}  // namespace kinfant::tracking
