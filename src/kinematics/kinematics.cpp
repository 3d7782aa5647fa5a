#include "kinematics/kinematics.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "core/body_segments.h"
#include "kinematics/coordination.h"
#include "kinematics/frame_difference.h"
#include "kinematics/joint_signals.h"
#include "kinematics/measures.h"
#include "motion/joint_motion.h"
#include "numeric/filter.h"
#include "numeric/path_statistics.h"
#include "numeric/statistics.h"

namespace kinfant::kinematics {
namespace {

// A bone's direction means little once it looks this short: in trunk lengths, or against its own
// full length, which is 70 degrees out of the picture's plane.
constexpr double kMinBone = 0.1;
constexpr double kMinBoneRatio = 0.34;

std::vector<Point> bone_directions(std::span<const Point> from, std::span<const Point> to) {
  std::vector<Point> bones(from.size());
  std::vector<double> lengths(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    bones[i] = to[i] - from[i];
    lengths[i] = norm(bones[i]);
  }
  const double shortest = std::max(kMinBone, kMinBoneRatio * numeric::quantile(lengths, 0.95));
  std::ranges::replace_if(bones, [shortest](Point bone) { return norm(bone) < shortest; }, Point{});
  return bones;
}

// Filtered as the middle joint is, so that movement that the two share cancels in the bone.
std::vector<Point> proximal_path(const PoseTrack& body, const BodySignals& signals,
                                 std::size_t limb) {
  const double pass_hz = signals.middle(limb).bandwidth_hz;
  std::vector<Point> path = joint_path(body, kLimbs[limb].proximal);
  // The trunk's other three joints fix its place, so a hip that a lifted knee hides costs no angle.
  std::ranges::replace_if(path, std::not_fn(&Point::present), numeric::centre_of(path));
  return std::isfinite(pass_hz) ? numeric::low_pass(path, signals.rate_hz,
                                                    {pass_hz, motion::kStopToPassRatio * pass_hz})
                                : path;
}

/// Per frame, from 0 to 180 degrees as seen in the picture: for each of kLimbs, the angle at its
/// proximal and then at its middle joint. NaN where a bone points too nearly at the camera.
std::vector<Series> joint_angles_deg(const PoseTrack& body, const BodySignals& signals) {
  std::vector<Series> angles;
  for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
    const std::vector<Point>& middle = signals.middle(limb).position;
    const std::vector<Point> upper = bone_directions(proximal_path(body, signals, limb), middle);
    const std::vector<Point> lower = bone_directions(middle, signals.distal(limb).position);
    const Point along_trunk{0, kLimbs[limb].name.ends_with("arm") ? 1.0 : -1.0};

    Series at_proximal{std::string(joint_name(kLimbs[limb].proximal))};
    Series at_middle{std::string(joint_name(kLimbs[limb].middle))};
    for (std::size_t i = 0; i < upper.size(); ++i) {
      at_proximal.values.push_back(angle_between_deg(along_trunk, upper[i]));
      at_middle.values.push_back(angle_between_deg(-1 * upper[i], lower[i]));
    }
    angles.push_back(std::move(at_proximal));
    angles.push_back(std::move(at_middle));
  }
  return angles;
}

constexpr double kActivityReachS = 0.125;

std::vector<Series> segment_activity(const PoseTrack& body) {
  std::vector<Series> activity;
  const double step_s = body.median_step_s();
  for (int part = kFirstLimbSegment; part < kSegmentCount; ++part) {
    std::vector<double> speeds(body.frame_count(), kMissing);
    for (int frame = 1; frame < body.frame_count(); ++frame) {
      speeds[frame] =
          distance(body.at(frame, part).position(), body.at(frame - 1, part).position()) / step_s;
    }
    const int reach = step_s > 0 ? static_cast<int>(kActivityReachS / step_s) : 0;
    activity.push_back({std::string(kBodySegments[part]), numeric::moving_mean(speeds, reach)});
  }
  return activity;
}

std::vector<Series> joint_activity(const BodySignals& signals) {
  std::vector<Series> activity;
  activity.reserve(kLimbs.size());
  for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
    activity.push_back({std::string(kLimbs[limb].name),
                        numeric::moving_mean(limb_speed(signals, limb),
                                             static_cast<int>(kActivityReachS * signals.rate_hz))});
  }
  return activity;
}

std::ptrdiff_t joint_count(const PoseTrack& track) {
  std::ptrdiff_t count = 0;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    count += std::ranges::count_if(track.pose(frame), &Keypoint::present);
  }
  return count;
}

/// Blocks must be long against the bouts of movement, and many enough to show their scatter, so
/// both grow with the recording: 6 of 10 s in one minute, and 10 of 18 s in three.
numeric::Blocks blocks_for(const PoseTrack& body) {
  constexpr double kBlockSPerBlock = 5.0 / 3;
  constexpr double kMostBlocks = 20;
  const std::vector<bool> seen = seen_frames(body);
  const double seen_s = static_cast<double>(std::ranges::count(seen, true)) * body.median_step_s();
  return {seen,
          static_cast<int>(std::min(std::round(std::sqrt(seen_s / kBlockSPerBlock)), kMostBlocks))};
}

SmallMovements in_time(const DirectionVariety& variety, const PoseTrack& body, double rate_hz) {
  SmallMovements small;
  for (const numeric::Run window : variety.windows) {
    small.windows.push_back({body.time_s(window.begin), body.time_s(window.end - 1) + 1 / rate_hz});
  }
  for (std::size_t i = 0; i < kSmallMovementRegions.size(); ++i) {
    small.variety.push_back({std::string(kSmallMovementRegions[i].name), variety.scores[i]});
  }
  return small;
}

}  // namespace

std::vector<Series> limb_activity(const PoseTrack& body) {
  return has_segments_only(body.skeleton()) ? segment_activity(body)
                                            : joint_activity(body_signals(body, {}));
}

Kinematics measure_body_track(const PoseTrack& body, const MotionSignal& motion,
                              const MeasureOptions& options) {
  const numeric::Blocks blocks = options.intervals ? blocks_for(body) : numeric::Blocks();
  const MotionSummary motion_summary = summarise_motion(motion, blocks.count());
  if (has_segments_only(body.skeleton())) {
    return {.measures = take_frame_difference_measures(motion_summary),
            .limb_activity = segment_activity(body)};
  }
  const BodySignals signals = body_signals(body, blocks);
  const motion::PerMovingJoint<motion::Measurability> verdicts = motion::judge_measurability(body);
  const PoseTrack part = motion::measurable_track(body, verdicts);
  const std::optional<BodySignals> of_part = joint_count(part) < joint_count(body)
                                                 ? std::optional(body_signals(part, blocks))
                                                 : std::nullopt;
  const BodySignals& measured = of_part ? *of_part : signals;
  const DirectionVariety variety =
      options.limb_ends
          ? direction_variety(
                measured, body_signals(motion::measurable_track(*options.limb_ends, verdicts), {}))
          : direction_variety(measured, measured);
  Kinematics result{.angles_deg = joint_angles_deg(body, signals),
                    .active_stretches = most_active(signals, body.times_s()),
                    .small_movements = in_time(variety, body, signals.rate_hz)};
  result.measures =
      take_measures({.body = measured,
                     .angles_deg = of_part ? joint_angles_deg(part, measured) : result.angles_deg,
                     .motion = motion_summary,
                     .variety = variety,
                     .tracking_noise = signals.noise_rms,
                     .moving_share = moving_share(signals, verdicts)});

  result.limb_activity = joint_activity(signals);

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
