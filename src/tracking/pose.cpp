#include "tracking/pose.h"

#include <algorithm>

namespace kinfant::tracking {

bool on_limb(Joint joint) {
  return std::ranges::any_of(
      kLimbs, [joint](const Limb& limb) { return joint == limb.middle || joint == limb.distal; });
}

double rounded(double value) { return std::round(1000 * value) / 1000; }

Keypoint rounded(const Keypoint& keypoint) {
  return {rounded(keypoint.x), rounded(keypoint.y), rounded(keypoint.confidence)};
}

Keypoint between_frames(const PoseTrack& track, int frame, int joint, double time_s) {
  constexpr double kSameTimeS = 1e-6;
  const Keypoint& from = track.at(frame, joint);
  if (time_s - track.time_s(frame) < kSameTimeS || frame + 1 == track.frame_count()) {
    return from;
  }
  const Keypoint& to = track.at(frame + 1, joint);
  const auto velocity_at = [&](int middle) {
    const auto neighbour = [&](int i) {
      return i >= 0 && i < track.frame_count() && track.at(i, joint).present() ? i : middle;
    };
    const int before = neighbour(middle - 1);
    const int after = neighbour(middle + 1);
    return (track.at(after, joint).position() - track.at(before, joint).position()) /
           (track.time_s(after) - track.time_s(before));
  };
  const double step_s = track.time_s(frame + 1) - track.time_s(frame);
  const double b = (time_s - track.time_s(frame)) / step_s;
  const double a = 1 - b;
  const Point position = from.position() + b * b * (1 + 2 * a) * (to.position() - from.position()) +
                         step_s * a * b * (a * velocity_at(frame) - b * velocity_at(frame + 1));
  return position.present()
             ? rounded(keypoint_at(position, std::min(from.confidence, to.confidence)))
             : Keypoint{};
}

Pose swap_sides(const Pose& pose) {
  Pose swapped;
  for (int joint = 0; joint < kJointCount; ++joint) {
    swapped[joint] = pose[opposite(static_cast<Joint>(joint))];
  }
  return swapped;
}

}  // namespace kinfant::tracking
