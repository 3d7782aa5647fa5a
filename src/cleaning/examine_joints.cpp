#include "cleaning/examine_joints.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "cleaning/body_track.h"
#include "cleaning/screening.h"
#include "cleaning/slowed_movement.h"
#include "cleaning/stillness.h"
#include "cleaning/visibility.h"
#include "cleaning/wording.h"

namespace kinfant::cleaning {
namespace {

// Tracking noise, RMS in trunk lengths. Fidgety movements are lost in the first, most in the
// second.
constexpr double kGoodNoise = 0.05;
constexpr double kMaxNoise = 0.15;

// An infant does not turn face down and back in less: the tracker has mixed up the sides.
constexpr double kMinProneS = 1.5;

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
  for (const numeric::Run run : numeric::runs_where(screened.track.frame_count(), wrong)) {
    const Fault fault = screened.faults[run.begin];
    const bool reversed = fault == Fault::kProne || fault == Fault::kTwisted;
    incidents.push_back({reversed ? Fault::kSwapped : Fault::kJointAstray,
                         stretch_of(run, screened.track.times_s(), step_s)});
  }
  return incidents;
}

std::vector<Finding> explain(const Screened& screened, std::span<const Stretch> usable,
                             const UsableTimeOptions& options, const LossCauses& causes) {
  const std::vector<double>& times_s = screened.track.times_s();
  const Stretch whole = whole_stretch(times_s, options.step_s);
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
    return {mostly_out_of_view(missing, causes.of(missing, whole), false)};
  }
  const auto more = std::back_inserter(incidents);
  std::ranges::copy(hidden_joints(screened.shown, times_s, usable, missing), more);
  std::ranges::copy(during(bridged_faults(screened), usable), more);
  std::ranges::copy(during(screened.joint_incidents, usable), more);

  std::vector<Finding> findings = describe(incidents, whole, [&causes](const Incident& incident) {
    return causes.of(incident.joints, incident.stretch);
  });
  if (missing.any() && !usable.empty()) {
    findings.push_back(mostly_out_of_view(missing, causes.of(missing, whole), true));
  }
  return findings;
}

// Why joints get no measures. Those that are mostly missing have their finding already.
std::vector<Finding> explain_unmeasured(const PoseTrack& trusted, const PoseTrack& body,
                                        std::span<const JointSet> shown, const LossCauses& causes) {
  const motion::PerMovingJoint<motion::Measurability> verdicts = motion::judge_measurability(body);
  const JointSet missing = mostly_missing(shown);
  std::map<motion::Measurability, JointSet> unmeasured;
  for (std::size_t j = 0; j < verdicts.size(); ++j) {
    const JointSet joint = joint_set({motion::kMovingJoints[j]});
    const bool told =
        verdicts[j] == motion::Measurability::kSeenTooLittle && (missing & joint).any();
    if (verdicts[j] != motion::Measurability::kMeasurable && !told) {
      unmeasured[verdicts[j]] |= joint;
    }
  }
  const Stretch whole = whole_stretch(trusted.times_s(), trusted.median_step_s());
  std::vector<Finding> findings;
  findings.reserve(unmeasured.size());
  for (const auto& [verdict, joints] : unmeasured) {
    findings.push_back(not_measured(joints, verdict, causes.of(joints, whole)));
  }
  return findings;
}

}  // namespace

Assessment examine_joints(PoseTrack seen, UsableTimeOptions timing,
                          std::optional<Point> picture_size) {
  const LossCauses causes(seen, picture_size);
  Screened screened = screen(std::move(seen));
  std::vector<Stretch> usable = find_usable(screened.track.times_s(), screened.faults, timing);
  screened.track = only_during(std::move(screened.track), usable);

  const Stillness stillness = find_stillness(screened.track, usable);
  const bool too_noisy = stillness.noise_rms > kMaxNoise;
  if (!too_noisy) {
    std::ranges::copy(stillness.left_out, std::back_inserter(timing.left_out));
    usable = find_usable(screened.track.times_s(), screened.faults, timing);
  }
  std::vector<Finding> findings = explain(screened, usable, timing, causes);
  if (stillness.noise_rms > kGoodNoise) {
    findings.push_back(noisy_tracking(stillness.noise_rms, !too_noisy));
  }
  if (too_noisy) {
    usable.clear();
  }
  PoseTrack trusted = only_during(std::move(screened.track), usable);
  if (total_duration_s(usable) >= motion::kMinMeasuredS) {
    const PoseTrack body = to_body_track(trusted);
    std::ranges::move(explain_unmeasured(trusted, body, screened.shown, causes),
                      std::back_inserter(findings));
    if (const std::optional<Finding> slowed = slowed_movement(body)) {
      findings.push_back(*slowed);
    }
  }
  return {.trusted = std::move(trusted), .usable = usable, .findings = std::move(findings)};
}

}  // namespace kinfant::cleaning
