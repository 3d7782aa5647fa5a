#include "pose_samples/pose_samples.h"

namespace kinfant {

PoseTrack sample_motion(int frame_count) {
  PoseTrack track = PoseTrack::at_rate(Skeleton::coco17(), frame_count, kSampleFps);
  for (int frame = 0; frame < frame_count; ++frame) {
    if (frame == 3) {
      continue;
    }
    const auto put = [&](Joint joint, Point place, double side) {
      track.at(frame, joint) = {300 + side * place.x, 250 + place.y, 1};
    };
    put(Joint::kNose, {0, -85}, 1);
    for (const double side : {1.0, -1.0}) {
      const auto of_side = [&](Joint left) { return side > 0 ? left : opposite(left); };
      const auto swing = [&](double rate_hz) {
        return 0.4 * std::sin(2 * std::numbers::pi * (rate_hz + 0.1 * side) * track.time_s(frame));
      };
      const Point elbow = Point{35, -50} + rotate({50, 0}, 0.5 + swing(0.4));
      const Point knee = Point{22, 50} + rotate({55, 0}, 0.9 + swing(0.5));
      put(of_side(Joint::kLeftEye), {12, -97}, side);
      put(of_side(Joint::kLeftEar), {30, -90}, side);
      put(of_side(Joint::kLeftShoulder), {35, -50}, side);
      put(of_side(Joint::kLeftElbow), elbow, side);
      put(of_side(Joint::kLeftWrist), elbow + rotate({45, 0}, -0.8 + swing(0.9)), side);
      put(of_side(Joint::kLeftHip), {22, 50}, side);
      put(of_side(Joint::kLeftKnee), knee, side);
      put(of_side(Joint::kLeftAnkle), knee + rotate({52, 0}, 1.9 + swing(0.7)), side);
    }
    if (frame == 5) {
      track.at(frame, Joint::kLeftWrist) = {};
    }
  }
  return track;
}

}  // namespace kinfant
