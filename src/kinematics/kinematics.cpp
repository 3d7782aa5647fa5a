#include "kinematics/kinematics.h"

#include <algorithm>

#include "core/body_segments.h"
#include "kinematics/angles.h"
#include "kinematics/coordination.h"
#include "kinematics/frame_difference.h"
#include "kinematics/joint_signals.h"
#include "kinematics/measures.h"
#include "numeric/filter.h"

namespace kinfant::kinematics {
namespace {

constexpr double kActivityReachS = 0.125;

Kinematics measure_segments(const PoseTrack& body, const MotionSummary& motion) {
  Kinematics result{.measures = take_frame_difference_measures(motion)};
  const double step_s = body.median_step_s();
  for (int part = kFirstLimbSegment; part < kSegmentCount; ++part) {
    std::vector<double> speeds(body.frame_count(), kMissing);
    for (int frame = 1; frame < body.frame_count(); ++frame) {
      speeds[frame] =
          distance(body.at(frame, part).position(), body.at(frame - 1, part).position()) / step_s;
    }
    const int reach = step_s > 0 ? static_cast<int>(kActivityReachS / step_s) : 0;
    result.limb_activity.push_back(
        {std::string(kBodySegments[part]), numeric::moving_mean(speeds, reach)});
  }
  return result;
}

std::ptrdiff_t joint_count(const PoseTrack& track) {
  std::ptrdiff_t count = 0;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    count += std::ranges::count_if(track.pose(frame), &Keypoint::present);
  }
  return count;
}

}  // namespace

Kinematics measure_body_track(const PoseTrack& body, const MotionSignal& motion) {
  const MotionSummary motion_summary = summarise_motion(motion);
  if (has_segments_only(body.skeleton())) {
    return measure_segments(body, motion_summary);
  }
  const BodySignals signals = body_signals(body);
  const motion::PerMovingJoint<motion::Measurability> verdicts = motion::judge_measurability(body);
  const PoseTrack part = motion::measurable_track(body, verdicts);
  const std::optional<BodySignals> of_part =
      joint_count(part) < joint_count(body) ? std::optional(body_signals(part)) : std::nullopt;
  const BodySignals& measured = of_part ? *of_part : signals;
  Kinematics result{.measures = take_measures({.body = measured,
                                               .angles_deg = joint_angles_deg(part, measured),
                                               .motion = motion_summary,
                                               .tracking_noise = signals.noise_rms,
                                               .moving_share = moving_share(signals, verdicts)}),
                    .angles_deg = joint_angles_deg(body, signals),
                    .active_stretches = most_active(signals, body.times_s())};

  for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
    result.limb_activity.push_back(
        {std::string(kLimbs[limb].name),
         numeric::moving_mean(limb_speed(signals, limb),
                              static_cast<int>(kActivityReachS * signals.rate_hz))});
  }

  // From the first frequency above 0, so that they can be drawn on a logarithmic axis.
  constexpr double kShownHz = 10;
  for (int k = 1; k < std::ssize(signals.noise_spectrum) && k * signals.step_hz <= kShownHz; ++k) {
    result.frequencies_hz.push_back(k * signals.step_hz);
  }
  const auto shown = [count = std::ssize(result.frequencies_hz)](const std::vector<double>& all) {
    return count == 0 ? std::vector<double>() : std::vector(&all[1], &all[1] + count);
  };
  result.noise_spectrum = shown(signals.noise_spectrum);
  for (std::size_t j = 0; j < motion::kMovingJoints.size(); ++j) {
    result.spectra.push_back({std::string(joint_name(motion::kMovingJoints[j])),
                              shown(measured.joints[j].spectrum.power)});
  }
  return result;
}

}  // namespace kinfant::kinematics
