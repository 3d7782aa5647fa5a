#include "cleaning/stillness.h"

#include <algorithm>

#include "cleaning/body_track.h"
#include "motion/joint_motion.h"

namespace kinfant::cleaning {
namespace {

// Awake infants rest, but not with every limb for this long. Shorter rests count as time not
// moving.
constexpr double kMaxStillS = 60;
constexpr double kStillSpeed = 0.02;  // Trunk lengths a second.

std::vector<Incident> long_rests(const PoseTrack& body, const motion::NoiseFloor& floor,
                                 std::span<const Stretch> usable) {
  std::vector<bool> still(body.frame_count(), true);
  for (std::size_t j = 0; j < motion::kMovingJoints.size(); ++j) {
    if (motion::moves(floor.joints[j], floor.step_hz)) {
      const std::vector<bool> moving = motion::moving_frames(
          joint_path(body, motion::kMovingJoints[j]), floor.joints[j], floor.step_hz, kStillSpeed);
      for (int frame = 0; frame < body.frame_count(); ++frame) {
        still[frame] = still[frame] && !moving[frame];
      }
    }
  }
  const double step_s = body.median_step_s();
  const std::vector<bool> inside = within(usable, body.times_s());
  std::vector<Incident> rests;
  for (const numeric::Run run :
       numeric::runs_where(body.frame_count(), [&](int frame) { return still[frame]; })) {
    const auto seen_count = std::count(inside.begin() + run.begin, inside.begin() + run.end, true);
    if (seen_count * step_s >= kMaxStillS) {
      rests.push_back({Fault::kMotionless, stretch_of(run, body.times_s(), step_s)});
    }
  }
  return rests;
}

}  // namespace

Stillness find_stillness(const PoseTrack& trusted, std::span<const Stretch> usable) {
  const PoseTrack body = to_body_track(trusted);
  const motion::NoiseFloor floor = motion::estimate_noise_floor(body);
  const auto joint_moves = [&](const motion::JointSpectrum& joint) {
    return motion::moves(joint, floor.step_hz);
  };
  if (std::ranges::any_of(floor.joints, joint_moves)) {
    return {floor.rms, long_rests(body, floor, usable)};
  }
  Stillness result{.noise_rms = floor.rms};
  for (const Stretch stretch : usable) {
    if (std::isfinite(floor.rms)) {
      result.left_out.push_back({Fault::kMotionless, stretch});
    } else if (stretch.duration_s() > motion::kMinSpectrumS + kMaxBridgedS) {
      // There was time for a spectrum, but no joint was followed for long enough.
      result.left_out.push_back({Fault::kStrayed, stretch});
    }
  }
  return result;
}

}  // namespace kinfant::cleaning
