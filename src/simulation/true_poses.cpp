#include "simulation/true_poses.h"

#include "simulation/body.h"
#include "simulation/chance.h"

namespace kinfant::simulation {

PoseTrack true_poses(const Infant& infant, const Camera& camera, int frame_count, double rate_hz) {
  std::vector<std::string> names(kJointCount);
  for (int joint = 0; joint < kJointCount; ++joint) {
    names[joint] = joint_name(static_cast<Joint>(joint));
  }
  PoseTrack track = PoseTrack::at_rate(Skeleton(std::move(names)), frame_count, rate_hz);
  track.set_source(std::string(kSimulatedSource));

  const Projection project(camera);
  for (int frame = 0; frame < frame_count; ++frame) {
    const Body body = body_at(infant, track.time_s(frame));
    for (int joint = 0; joint < kJointCount; ++joint) {
      const cv::Vec3d seen = project(body.position(static_cast<Joint>(joint)));
      track.at(frame, joint) = {.x = seen[0], .y = seen[1], .confidence = 1};
    }
  }
  return track;
}

PoseTrack add_tracker_noise(PoseTrack track, double deviation_px, std::uint64_t seed) {
  const Chance noise = Chance(seed).of("tracker noise");
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (int joint = 0; joint < track.skeleton().size(); ++joint) {
      const Chance chance = noise.at(frame).at(joint);
      track.at(frame, joint).x += deviation_px * chance.of("x").normal();
      track.at(frame, joint).y += deviation_px * chance.of("y").normal();
    }
  }
  return track;
}

}  // namespace kinfant::simulation
