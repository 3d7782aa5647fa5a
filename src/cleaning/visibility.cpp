#include "cleaning/visibility.h"

#include <algorithm>

#include "cleaning/sightings.h"
#include "motion/noise_floor.h"
#include "numeric/filter.h"

namespace kinfant {

int moving_joints_in(const PoseTrack& track, int frame) {
  const auto present = [&](Joint joint) { return track.position(frame, joint).present(); };
  return static_cast<int>(std::ranges::count_if(kMovingJoints, present));
}

bool enough_in_view(const PoseTrack& track, int frame) {
  const auto present = [&](Joint joint) { return track.position(frame, joint).present(); };
  return std::ranges::count_if(kTrunkJoints, present) >= 3 &&
         2 * moving_joints_in(track, frame) >= std::ssize(kMovingJoints);
}

PoseTrack without_glimpses(PoseTrack track) {
  std::vector<int> frames;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (infant_seen(track, frame)) {
      frames.push_back(frame);
    }
  }
  if (frames.size() < 2) {
    return track;
  }
  const double half_second = frame_rate_of(track).typical_hz / 2;
  const int reach = static_cast<int>(std::min<double>(half_second, frames.size()));
  for (const Joint joint : kMovingJoints) {
    std::vector<double> shown(frames.size());
    std::ranges::transform(frames, shown.begin(),
                           [&](int frame) { return track.position(frame, joint).present(); });
    const std::vector<double> share = moving_mean(shown, reach);
    for (std::size_t i = 0; i < frames.size(); ++i) {
      if (share[i] < 0.45) {  // Just under half, which is what the edge of a long gap has.
        track.at(frames[i], joint) = {};
      }
    }
  }
  return track;
}

JointSet mostly_missing(const PoseTrack& track, Run frames) {
  std::array<int, kJointCount> balance{};
  for (int frame = frames.begin; frame < frames.end; ++frame) {
    if (infant_seen(track, frame)) {
      for (const Joint joint : kLimbJoints) {
        balance[static_cast<int>(joint)] += track.position(frame, joint).present() ? 1 : -1;
      }
    }
  }
  JointSet joints;
  for (int joint = 0; joint < kJointCount; ++joint) {
    joints[joint] = balance[joint] < 0;
  }
  return joints;
}

std::vector<Incident> hidden_joints(const PoseTrack& track, std::span<const Stretch> usable,
                                    JointSet ignored) {
  constexpr double kMinHiddenS = 1;
  const std::vector<bool> inside = within(usable, track.times_s());
  const double step_s = track.median_step_s();
  std::vector<Incident> incidents;
  for (const Joint joint : kLimbJoints) {
    const auto hidden = [&](int f) { return inside[f] && !track.position(f, joint).present(); };
    for (const Run run : runs_where(track.frame_count(), hidden)) {
      const Stretch stretch = stretch_of(run, track.times_s(), step_s);
      if (stretch.duration_s() >= kMinHiddenS && !ignored[static_cast<int>(joint)]) {
        incidents.push_back({Fault::kJointHidden, stretch, joint_set({joint})});
      }
    }
  }
  return incidents;
}

}  // namespace kinfant
