#include "cleaning/joint_checks.h"

#include <algorithm>

#include "cleaning/body_track.h"
#include "cleaning/trunk.h"
#include "motion/noise_floor.h"
#include "numeric/filter.h"
#include "numeric/statistics.h"

// Lengths are in trunk lengths.

namespace kinfant::cleaning {
namespace {

using enum Joint;
using Fits = std::vector<std::optional<BodyFit>>;

constexpr double kMaxTrunkMisfit = 0.3;

constexpr double kMinJump = 0.1;
constexpr double kMaxSpeed = 15;         // Per second.
constexpr double kMaxAcceleration = 60;  // Per second squared.

struct Bone {
  Joint from;
  Joint to;
  // A bone may be foreshortened nearly all the time, so this much is always allowed.
  double always_allowed;
};

constexpr std::array<Bone, 4> kLeftBones = {{{kLeftShoulder, kLeftElbow, 0.7},
                                             {kLeftElbow, kLeftWrist, 0.7},
                                             {kLeftHip, kLeftKnee, 0.85},
                                             {kLeftKnee, kLeftAnkle, 0.9}}};

std::vector<double> bone_lengths(const PoseTrack& track, const Fits& fits, Joint from, Joint to) {
  std::vector<double> lengths(track.frame_count(), kMissing);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (fits[frame]) {
      lengths[frame] = fits[frame]->to_body.scale() *
                       distance(track.position(frame, from), track.position(frame, to));
    }
  }
  return lengths;
}

// The other side's bone caps the reference, in case this one is wrong for most of the time.
double longest_allowed(const Bone& bone, std::span<const double> left,
                       std::span<const double> right) {
  constexpr double kMaxRatio = 1.6;
  constexpr double kNeverAllowed = 1.6;
  const double usual = std::fmax(numeric::median(left), numeric::median(right));
  const double shorter_side =
      std::fmin(numeric::quantile(left, 0.95), numeric::quantile(right, 0.95));
  return std::clamp(kMaxRatio * std::fmin(usual, shorter_side), bone.always_allowed, kNeverAllowed);
}

// A path's present samples, each with the step that led to it.
struct Steps {
  std::vector<int> frames;
  std::vector<double> times_s;
  std::vector<double> durations_s;
  std::vector<Point> moves;  // Missing after a gap.
  std::vector<double> lengths;
};

Steps steps_of(std::span<const Point> path, std::span<const double> times_s) {
  Steps steps;
  for (int frame = 0; frame < std::ssize(path); ++frame) {
    if (path[frame].present()) {
      const int previous = steps.frames.empty() ? frame : steps.frames.back();
      const double duration_s = times_s[frame] - times_s[previous];
      const bool joined = previous != frame && duration_s <= kMaxBridgedS;
      steps.frames.push_back(frame);
      steps.times_s.push_back(times_s[frame]);
      steps.durations_s.push_back(duration_s);
      steps.moves.push_back(joined ? path[frame] - path[previous] : Point{});
      steps.lengths.push_back(norm(steps.moves.back()));
    }
  }
  return steps;
}

bool too_fast(const Steps& steps, int i) {
  return steps.lengths[i] > 2 * kMinJump + kMaxSpeed * steps.durations_s[i];
}

// A kick caught across a dropped frame is abrupt too, but the steps next to it are long.
bool leaps(const Steps& steps, int i) {
  constexpr double kMinRatio = 5;
  const double next = i + 1 < std::ssize(steps.lengths) ? steps.lengths[i + 1] : 0;
  return too_fast(steps, i) || steps.lengths[i] > kMinRatio * std::fmax(steps.lengths[i - 1], next);
}

// A jump is faster than any limb, or unlike both the step before and the step after it by more
// than acceleration and the jitter around it explain.
std::vector<int> find_jumps(const Steps& steps) {
  constexpr double kMaxJitterRatio = 6;
  constexpr double kJitterReachS = 0.5;
  const std::vector<double> usual =
      numeric::moving_median(steps.times_s, steps.lengths, kJitterReachS);
  std::vector<int> jumps;
  for (int i = 1; i < std::ssize(steps.frames); ++i) {
    const double step_s = steps.durations_s[i];
    const auto unlike = [&](int k) {
      return k < std::ssize(steps.frames)
                 ? distance(steps.moves[i], (step_s / steps.durations_s[k]) * steps.moves[k])
                 : kMissing;
    };
    const double explained =
        std::fmax(kMinJump + kMaxAcceleration * step_s * step_s, kMaxJitterRatio * usual[i]);
    if (too_fast(steps, i) ||
        (steps.lengths[i] > explained && std::fmin(unlike(i - 1), unlike(i + 1)) > explained)) {
      jumps.push_back(i);
    }
  }
  return jumps;
}

// The frames between a jump and the jump back. Where there is none, it cannot be told which side is
// right, so enough is removed around the jump for no measure to span it.
std::vector<numeric::Run> stray_frames(std::span<const Point> path,
                                       std::span<const double> times_s) {
  constexpr double kMaxAwayS = 2;
  constexpr double kMaxShareLeft = 0.7;  // Of a jump, after the one that counts as the way back.
  const Steps steps = steps_of(path, times_s);
  const std::vector<int> jumps = find_jumps(steps);
  std::vector<numeric::Run> runs;
  for (std::size_t k = 0; k < jumps.size(); ++k) {
    const int away = jumps[k];
    const int back = jumps[std::min(k + 1, jumps.size() - 1)];
    if (steps.times_s[back] - steps.times_s[away] <= kMaxAwayS &&
        norm(steps.moves[away] + steps.moves[back]) < kMaxShareLeft * steps.lengths[away]) {
      runs.push_back({steps.frames[away], steps.frames[back]});
      ++k;
    } else if (leaps(steps, away)) {
      runs.push_back(frames_of(
          {steps.times_s[away - 1] - kMaxBridgedS / 2, steps.times_s[away] + kMaxBridgedS / 2},
          times_s));
    }
  }
  return runs;
}

}  // namespace

Mended remove_stray_joints(PoseTrack track) {
  Fits fits = fit_body_frames(track);
  const double step_s = track.median_step_s();
  std::vector<Incident> incidents;
  const auto remove = [&](Joint joint, std::span<const numeric::Run> runs) {
    for (const numeric::Run run : runs) {
      for (int frame = run.begin; frame < run.end; ++frame) {
        track.at(frame, joint) = {};
      }
      incidents.push_back(
          {Fault::kJointAstray, stretch_of(run, track.times_s(), step_s), joint_set({joint})});
    }
  };

  for (const Joint joint : kTrunkJoints) {
    remove(joint, numeric::runs_where(track.frame_count(), [&](int frame) {
             return fits[frame] && fits[frame]->misfit > kMaxTrunkMisfit;
           }));
  }
  for (const Bone& bone : kLeftBones) {
    const std::array lengths = {bone_lengths(track, fits, bone.from, bone.to),
                                bone_lengths(track, fits, opposite(bone.from), opposite(bone.to))};
    const double limit = longest_allowed(bone, lengths[0], lengths[1]);
    for (const int side : {0, 1}) {
      remove(side == 0 ? bone.to : opposite(bone.to),
             numeric::runs_where(track.frame_count(),
                                 [&](int f) { return lengths[side][f] > limit; }));
    }
  }
  // A trunk joint's jump shakes the fitted frame, and would be blamed on every limb. The fit
  // follows it half way, so the jump is twice what it looks.
  for (const Joint joint : kTrunkJoints) {
    std::vector<Point> path = body_path(track, track.skeleton().index(joint), fits);
    std::ranges::transform(path, path.begin(), [](Point point) { return 2 * point; });
    remove(joint, stray_frames(path, track.times_s()));
  }
  fits = fit_body_frames(track);
  for (const Joint joint : motion::kMovingJoints) {
    remove(joint,
           stray_frames(body_path(track, track.skeleton().index(joint), fits), track.times_s()));
  }
  return {std::move(track), std::move(incidents)};
}

}  // namespace kinfant::cleaning
