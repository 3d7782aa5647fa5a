#include "cleaning/assess.h"

#include <algorithm>
#include <numeric>

#include "cleaning/body_track.h"
#include "cleaning/frame_checks.h"
#include "cleaning/joint_checks.h"
#include "cleaning/side_swaps.h"
#include "cleaning/sightings.h"
#include "cleaning/usable_time.h"
#include "cleaning/visibility.h"
#include "cleaning/wording.h"
#include "motion/joint_motion.h"

namespace kinfant {
namespace {

// A little under 10 and 20 frames a second. From 20 on, the whole band of movement is measured.
constexpr double kMinRateHz = 9.5;
constexpr double kGoodRateHz = 19.5;

// Tracking noise, RMS in trunk lengths. Fidgety movements are lost in the first, most in the
// second.
constexpr double kGoodNoise = 0.05;
constexpr double kMaxNoise = 0.15;

// With more of them wrong in one frame, the others are not believed either.
constexpr int kMaxStrayJoints = 2;

constexpr double kMinStretchS = 2;  // The shortest that has a spectrum.

// Awake infants rest, but not with every limb for this long. Shorter rests count as time not
// moving.
constexpr double kMaxStillS = 60;
constexpr double kStillSpeed = 0.02;  // Trunk lengths a second.

template <typename T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

template <typename Predicate>
PoseTrack only_frames(PoseTrack track, Predicate keep) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (!keep(frame)) {
      std::ranges::fill(track.pose(frame), Keypoint{});
    }
  }
  return track;
}

PoseTrack only_during(PoseTrack track, std::span<const Stretch> stretches) {
  const std::vector<bool> inside = within(stretches, track.times_s());
  return only_frames(std::move(track), [&inside](int frame) { return inside[frame]; });
}

Run frames_during(const PoseTrack& track, Stretch stretch) {
  const auto first_from = [&times_s = track.times_s()](double time_s) {
    return static_cast<int>(std::ranges::lower_bound(times_s, time_s) - times_s.begin());
  };
  return {first_from(stretch.start_s), first_from(stretch.end_s)};
}

struct Screened {
  PoseTrack track;  // Frames with a fault are empty.
  std::vector<Fault> faults;
  std::vector<Incident> joint_incidents;
};

// Judges every frame and every joint.
Screened screen(const PoseTrack& seen) {
  Mended unswapped = repair_side_swaps(seen);
  std::vector<Fault> faults = check_frames(unswapped.track);
  std::vector<int> joint_counts(faults.size());
  for (int frame = 0; frame < seen.frame_count(); ++frame) {
    joint_counts[frame] = moving_joints_in(unswapped.track, frame);
    if (faults[frame] == Fault::kNone && !enough_in_view(seen, frame)) {
      faults[frame] = Fault::kOutOfView;
    }
  }
  const auto sound = [&faults](int frame) { return faults[frame] == Fault::kNone; };
  Mended checked = remove_stray_joints(only_frames(std::move(unswapped.track), sound));
  for (int frame = 0; frame < seen.frame_count(); ++frame) {
    const int strayed = joint_counts[frame] - moving_joints_in(checked.track, frame);
    if (sound(frame) && (strayed > kMaxStrayJoints || !enough_in_view(checked.track, frame))) {
      faults[frame] = Fault::kStrayed;
    }
  }
  PoseTrack track = without_glimpses(std::move(checked.track));
  for (int frame = 0; frame < seen.frame_count(); ++frame) {
    if (sound(frame) && !enough_in_view(track, frame)) {
      faults[frame] = Fault::kOutOfView;
    }
  }
  track = only_frames(std::move(track), sound);
  return {std::move(track), std::move(faults),
          joined(std::move(unswapped.incidents), checked.incidents)};
}

struct Liveliness {
  double noise_rms = kMissing;
  std::vector<Incident> left_out;
};

Liveliness judge_movement(const PoseTrack& trusted, std::span<const Stretch> usable) {
  const PoseTrack body = to_body_track(trusted);
  const NoiseFloor floor = estimate_noise_floor(body);
  Liveliness result{.noise_rms = floor.rms};
  bool any_moves = false;
  std::vector<bool> still(body.frame_count(), true);
  for (std::size_t j = 0; j < kMovingJoints.size(); ++j) {
    if (moves(floor.joints[j], floor.step_hz)) {
      any_moves = true;
      const std::vector<bool> moving = moving_frames(joint_path(body, kMovingJoints[j]),
                                                     floor.joints[j], floor.step_hz, kStillSpeed);
      for (int frame = 0; frame < body.frame_count(); ++frame) {
        still[frame] = still[frame] && !moving[frame];
      }
    }
  }
  if (!any_moves) {
    // Without a noise floor, no joint was followed long enough to tell.
    const Fault fault = std::isfinite(floor.rms) ? Fault::kMotionless : Fault::kStrayed;
    for (const Stretch stretch : usable) {
      if (fault == Fault::kMotionless || stretch.duration_s() > kMinStretchS + kMaxBridgedS) {
        result.left_out.push_back({fault, stretch});
      }
    }
    return result;
  }
  const double step_s = body.median_step_s();
  const std::vector<bool> inside = within(usable, body.times_s());
  for (const Run run : runs_where(body.frame_count(), [&](int frame) { return still[frame]; })) {
    if (std::count(inside.begin() + run.begin, inside.begin() + run.end, true) * step_s >=
        kMaxStillS) {
      result.left_out.push_back({Fault::kMotionless, stretch_of(run, body.times_s(), step_s)});
    }
  }
  return result;
}

// What happened to single joints in the usable time. Elsewhere it no longer matters.
std::vector<Incident> during(std::vector<Incident> incidents, std::span<const Stretch> usable) {
  std::erase_if(incidents, [usable](const Incident& incident) {
    const auto next =
        std::ranges::upper_bound(usable, incident.stretch.start_s, {}, &Stretch::end_s);
    return next == usable.end() || next->start_s >= incident.stretch.end_s;
  });
  return incidents;
}

// A wrong pose that was brief enough to bridge is reported like a stray joint.
std::vector<Incident> bridged_faults(const Screened& screened) {
  const auto wrong = [&faults = screened.faults](int frame) {
    return faults[frame] != Fault::kNone && faults[frame] != Fault::kNoInfant &&
           faults[frame] != Fault::kOutOfView;
  };
  const double step_s = screened.track.median_step_s();
  std::vector<Incident> incidents;
  for (const Run run : runs_where(screened.track.frame_count(), wrong)) {
    const Fault fault = screened.faults[run.begin];
    const bool reversed = fault == Fault::kProne || fault == Fault::kTwisted;
    incidents.push_back({reversed ? Fault::kSwapped : Fault::kJointAstray,
                         stretch_of(run, screened.track.times_s(), step_s)});
  }
  return incidents;
}

std::vector<Finding> explain(const PoseTrack& seen, const Screened& screened,
                             std::span<const Stretch> usable, const UsableTimeOptions& options) {
  const JointSet missing = mostly_missing(seen, {0, seen.frame_count()});
  std::vector<Incident> incidents =
      explain_unusable(seen.times_s(), screened.faults, usable, options);
  double out_of_view_s = 0;
  for (Incident& incident : incidents) {
    if (incident.fault == Fault::kOutOfView) {
      incident.joints = mostly_missing(seen, frames_during(seen, incident.stretch));
      out_of_view_s += incident.total_s;
    }
  }
  // What a tracker makes of a body that is mostly outside the picture is beside the point.
  if (usable.empty() && missing.any() && out_of_view_s > seen.duration_s() / 2) {
    return {mostly_out_of_view(missing, false)};
  }
  incidents = joined(std::move(incidents), hidden_joints(seen, usable, missing));
  incidents = joined(std::move(incidents),
                     during(joined(bridged_faults(screened), screened.joint_incidents), usable));

  std::vector<Finding> findings =
      describe(incidents, {seen.time_s(0), seen.times_s().back() + options.step_s});
  if (missing.any() && !usable.empty()) {
    findings.push_back(mostly_out_of_view(missing, true));
  }
  return findings;
}

// All but the verdict, for a track with frames enough to judge.
Assessment examine(const PoseTrack& seen, double rate_hz, const AssessOptions& options) {
  UsableTimeOptions timing{.rate_hz = rate_hz,
                           .step_s = seen.median_step_s(),
                           .min_stretch_s = std::min(kMinStretchS, options.min_usable_s)};
  for (const Finding& finding : options.earlier_findings) {
    if (finding.stretch) {
      timing.left_out.push_back({Fault::kEarlier, *finding.stretch});
    }
  }
  Screened screened = screen(seen);
  std::vector<Stretch> usable = find_usable(seen.times_s(), screened.faults, timing);
  screened.track = only_during(std::move(screened.track), usable);

  const Liveliness liveliness = judge_movement(screened.track, usable);
  const bool too_noisy = liveliness.noise_rms > kMaxNoise;
  if (!too_noisy) {
    timing.left_out = joined(std::move(timing.left_out), liveliness.left_out);
    usable = find_usable(seen.times_s(), screened.faults, timing);
  }
  std::vector<Finding> findings = explain(seen, screened, usable, timing);
  if (liveliness.noise_rms > kGoodNoise) {
    findings.push_back(noisy_tracking(liveliness.noise_rms, !too_noisy));
  }
  if (rate_hz < kGoodRateHz) {
    findings.push_back(low_frame_rate(rate_hz, true));
  }
  if (too_noisy) {
    usable.clear();
  }
  return {.trusted = only_during(std::move(screened.track), usable),
          .usable = usable,
          .findings = std::move(findings)};
}

Assessment examine_or_refuse(PoseTrack seen, const AssessOptions& options) {
  const double rate_hz = frame_rate_of(seen).typical_hz;
  if (rate_hz >= kMinRateHz) {
    return examine(seen, rate_hz, options);
  }
  // A few stray detections in a video with frames enough are no infant, not a slow video.
  const double frames_hz = 1 / seen.median_step_s();
  const auto sightings =
      runs_where(seen.frame_count(), [&](int f) { return infant_seen(seen, f); });
  const bool regular = frames_hz < kMinRateHz || std::ssize(sightings) > seen.duration_s();
  std::vector<Finding> findings;
  if (std::isfinite(rate_hz) && regular) {
    findings.push_back(low_frame_rate(rate_hz, false));
  } else if (sightings.empty() || seen.frame_count() > 1) {
    findings.push_back(never_seen());
  }
  return {.trusted = only_during(std::move(seen), {}), .findings = std::move(findings)};
}

}  // namespace

Assessment assess(const PoseTrack& raw, const AssessOptions& options) {
  Assessment result = examine_or_refuse(confident_joints(raw), options);
  result.usable_s = total_duration_s(result.usable);
  constexpr double kRoundingS = 0.002;
  const auto enough = [&](double time_s) { return time_s + kRoundingS >= options.min_usable_s; };
  result.assessable = !result.usable.empty() && enough(result.usable_s);

  // Where nothing is usable for another reason, a longer recording would not have helped.
  const bool length_matters = !result.usable.empty() || !enough(raw.duration_s());
  if (!result.assessable && (length_matters || result.findings.empty())) {
    result.findings.push_back(too_short(result.usable_s, raw.duration_s(), options.min_usable_s));
  }
  result.findings = joined(options.earlier_findings, result.findings);
  std::ranges::stable_sort(result.findings, {}, [](const Finding& finding) {
    return finding.stretch ? std::optional(finding.stretch->start_s) : std::nullopt;
  });
  return result;
}

}  // namespace kinfant
