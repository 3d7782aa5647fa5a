#include "cleaning/assess.h"

#include <algorithm>

#include "cleaning/examine_parts.h"
#include "cleaning/screening.h"
#include "cleaning/sightings.h"
#include "cleaning/stillness.h"
#include "cleaning/usable_time.h"
#include "cleaning/visibility.h"
#include "cleaning/wording.h"
#include "core/body_parts.h"
#include "motion/noise_floor.h"

namespace kinfant {
namespace {

// A little under 10 and 20 frames a second. From 20 on, the whole band of movement is measured.
constexpr double kMinRateHz = 9.5;
constexpr double kGoodRateHz = 19.5;

// Tracking noise, RMS in trunk lengths. Fidgety movements are lost in the first, most in the
// second.
constexpr double kGoodNoise = 0.05;
constexpr double kMaxNoise = 0.15;

// An infant does not turn face down and back in less: the tracker has mixed up the sides.
constexpr double kMinProneS = 1.5;

template <typename T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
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

std::vector<Finding> explain(const Screened& screened, std::span<const Stretch> usable,
                             const UsableTimeOptions& options) {
  const std::vector<double>& times_s = screened.track.times_s();
  const Stretch whole{times_s.front(), times_s.back() + options.step_s};
  const JointSet missing = mostly_missing(screened.shown);
  std::vector<Incident> incidents = explain_unusable(times_s, screened.faults, usable, options);
  double out_of_view_s = 0;
  for (Incident& incident : incidents) {
    if (incident.fault == Fault::kOutOfView) {
      incident.joints =
          mostly_missing(frames_of(incident.stretch, times_s).of<JointSet>(screened.shown));
      out_of_view_s += incident.total_s;
    } else if (incident.fault == Fault::kProne && incident.total_s < kMinProneS) {
      incident.fault = Fault::kTwisted;
    }
  }
  // What a tracker makes of a body that is mostly outside the picture is beside the point.
  if (usable.empty() && missing.any() && out_of_view_s > whole.duration_s() / 2) {
    return {mostly_out_of_view(missing, false)};
  }
  incidents = joined(std::move(incidents), hidden_joints(screened.shown, times_s, usable, missing));
  incidents = joined(std::move(incidents),
                     during(joined(bridged_faults(screened), screened.joint_incidents), usable));

  std::vector<Finding> findings = describe(incidents, whole);
  if (missing.any() && !usable.empty()) {
    findings.push_back(mostly_out_of_view(missing, true));
  }
  return findings;
}

UsableTimeOptions timing_for(const PoseTrack& seen, double rate_hz, const AssessOptions& options) {
  UsableTimeOptions timing{.rate_hz = rate_hz,
                           .step_s = seen.median_step_s(),
                           .min_stretch_s = std::min(kMinSpectrumS, options.min_usable_s)};
  for (const Finding& finding : options.earlier_findings) {
    if (finding.stretch) {
      timing.left_out.push_back({Fault::kEarlier, *finding.stretch});
    }
  }
  return timing;
}

// All but the verdict, for a track with frames enough to judge.
Assessment examine_joints(PoseTrack seen, UsableTimeOptions timing) {
  Screened screened = screen(std::move(seen));
  std::vector<Stretch> usable = find_usable(screened.track.times_s(), screened.faults, timing);
  screened.track = only_during(std::move(screened.track), usable);

  const Stillness stillness = find_stillness(screened.track, usable);
  const bool too_noisy = stillness.noise_rms > kMaxNoise;
  if (!too_noisy) {
    timing.left_out = joined(std::move(timing.left_out), stillness.left_out);
    usable = find_usable(screened.track.times_s(), screened.faults, timing);
  }
  std::vector<Finding> findings = explain(screened, usable, timing);
  if (stillness.noise_rms > kGoodNoise) {
    findings.push_back(noisy_tracking(stillness.noise_rms, !too_noisy));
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
    const auto examine = has_parts_only(seen.skeleton()) ? examine_parts : examine_joints;
    UsableTimeOptions timing = timing_for(seen, rate_hz, options);
    Assessment result = examine(std::move(seen), std::move(timing));
    if (rate_hz < kGoodRateHz) {
      result.findings.push_back(low_frame_rate(rate_hz, true));
    }
    return result;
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
