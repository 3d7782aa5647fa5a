#include "cleaning/visibility.h"

#include <algorithm>

#include "cleaning/sightings.h"
#include "motion/noise_floor.h"
#include "numeric/filter.h"

namespace kinfant::cleaning {

std::vector<JointSet> joints_shown(const PoseTrack& track) {
  std::vector<JointSet> shown(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Joint joint : kLimbJoints) {
      shown[frame][static_cast<int>(joint)] = track.position(frame, joint).present();
    }
  }
  return shown;
}

int moving_joint_count(JointSet shown) {
  const auto present = [shown](Joint joint) { return shown[static_cast<int>(joint)]; };
  return static_cast<int>(std::ranges::count_if(motion::kMovingJoints, present));
}

bool enough_in_view(JointSet shown) {
  const int moving = moving_joint_count(shown);
  return shown.count() - moving >= 3 && 2 * moving >= std::ssize(motion::kMovingJoints);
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
  for (const Joint joint : motion::kMovingJoints) {
    std::vector<double> shown(frames.size());
    std::ranges::transform(frames, shown.begin(),
                           [&](int frame) { return track.position(frame, joint).present(); });
    const std::vector<double> share = numeric::moving_mean(shown, reach);
    for (std::size_t i = 0; i < frames.size(); ++i) {
      if (share[i] < 0.45) {  // Just under half, which is what the edge of a long gap has.
        track.at(frames[i], joint) = {};
      }
    }
  }
  return track;
}

JointSet mostly_missing(std::span<const JointSet> shown) {
  const auto seen_count = std::ranges::count_if(shown, [](JointSet frame) { return frame.any(); });
  JointSet missing;
  for (const Joint joint : kLimbJoints) {
    const int bit = static_cast<int>(joint);
    missing[bit] =
        2 * std::ranges::count_if(shown, [bit](JointSet frame) { return frame.test(bit); }) <
        seen_count;
  }
  return missing;
}

std::vector<Incident> hidden_joints(std::span<const JointSet> shown,
                                    std::span<const double> times_s,
                                    std::span<const Stretch> usable, JointSet ignored) {
  constexpr double kMinHiddenS = 1;
  const std::vector<bool> inside = within(usable, times_s);
  std::vector<Incident> incidents;
  for (const Joint joint : kLimbJoints) {
    const int bit = static_cast<int>(joint);
    const auto hidden = [&](int frame) {
      return inside[frame] && !(shown[frame] | ignored).test(bit);
    };
    for (const numeric::Run run : numeric::runs_where(static_cast<int>(shown.size()), hidden)) {
      const Stretch stretch = stretch_of(run, times_s, 0);
      if (stretch.duration_s() >= kMinHiddenS) {
        incidents.push_back({Fault::kJointHidden, stretch, joint_set({joint})});
      }
    }
  }
  return incidents;
}

}  // namespace kinfant::cleaning
