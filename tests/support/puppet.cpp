#include "support/puppet.h"

#include <array>
#include <random>

namespace kinfant {

Point rest_position(Joint joint) {
  // The nose, then the left joint of each pair in the order of Joint.
  constexpr auto kLeft = std::to_array<Point>({{0, -1.35},
                                               {0.12, -1.45},
                                               {0.3, -1.4},
                                               {0.35, -1},
                                               {0.75, -1},
                                               {0.75, -1.4},
                                               {0.2, 0},
                                               {0.55, 0.35},
                                               {0.55, 0.85}});
  const int index = static_cast<int>(joint);
  const Point left = kLeft.at((index + 1) / 2);
  return {index % 2 == 1 ? left.x : -left.x, left.y};
}

Point circle(double radius, double frequency_hz, double time_s) {
  return rotate({radius, 0}, 2 * std::numbers::pi * frequency_hz * time_s);
}

Motion stillness() {
  return [](Joint, double) { return Point{0, 0}; };
}

Motion circling(Joint joint, double radius, double frequency_hz) {
  return
      [=](Joint j, double time_s) { return circle(j == joint ? radius : 0, frequency_hz, time_s); };
}

Motion wriggling() {
  return [](Joint joint, double time_s) {
    for (const Limb& limb : kLimbs) {
      if (joint == limb.middle || joint == limb.distal) {
        return circle(0.08, 0.1 * static_cast<int>(joint), time_s);
      }
    }
    return Point{0, 0};
  };
}

std::vector<double> even_times(double duration_s, double rate_hz) {
  std::vector<double> times_s(std::lround(duration_s * rate_hz));
  for (int frame = 0; frame < std::ssize(times_s); ++frame) {
    times_s[frame] = frame / rate_hz;
  }
  return times_s;
}

PoseTrack puppet(const Motion& motion, std::vector<double> times_s) {
  PoseTrack track(Skeleton::coco17(), std::move(times_s));
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (int index = 0; index < track.skeleton().size(); ++index) {
      const auto joint = static_cast<Joint>(index);
      const Point position = rest_position(joint) + motion(joint, track.time_s(frame));
      track.at(frame, index) = keypoint_at(kPuppetTrunkPx * position + Point{400, 500}, 1);
    }
  }
  return track;
}

PoseTrack puppet(const Motion& motion, double duration_s, double rate_hz) {
  return puppet(motion, even_times(duration_s, rate_hz));
}

PoseTrack with_noise(PoseTrack track, double rms, double memory_s, unsigned seed) {
  std::mt19937 generator(seed);
  std::normal_distribution<double> normal;
  const auto draw = [&] {
    return (rms * kPuppetTrunkPx / std::numbers::sqrt2) *
           Point{normal(generator), normal(generator)};
  };
  const double kept = memory_s > 0 ? std::exp(-track.median_step_s() / memory_s) : 0;
  for (int index = 0; index < track.skeleton().size(); ++index) {
    Point error = draw();
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      error = kept * error + std::sqrt(1 - kept * kept) * draw();
      Keypoint& keypoint = track.at(frame, index);
      keypoint = keypoint_at(keypoint.position() + error, keypoint.confidence);
    }
  }
  return track;
}

PoseTrack warped(PoseTrack track, Stretch stretch,
                 const std::function<Point(Point pixel, double time_s)>& warp) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (stretch.contains(track.time_s(frame))) {
      for (Keypoint& keypoint : track.pose(frame)) {
        keypoint = keypoint_at(warp(keypoint.position(), track.time_s(frame)), keypoint.confidence);
      }
    }
  }
  return track;
}

PoseTrack without(PoseTrack track, const std::vector<Joint>& joints, Stretch stretch) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (stretch.contains(track.time_s(frame))) {
      for (const Joint joint : joints) {
        track.at(frame, joint) = {};
      }
    }
  }
  return track;
}

PoseTrack without_infant(PoseTrack track, Stretch stretch) {
  return warped(std::move(track), stretch, [](Point, double) { return Point{}; });
}

}  // namespace kinfant
