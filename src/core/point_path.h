#pragma once

#include <vector>

#include "kinfant/pose_track.h"

namespace kinfant {

/// Where the skeleton's point `index` is in every frame. It need not be a `Joint`.
[[nodiscard]] inline std::vector<Point> point_path(const PoseTrack& track, int index) {
  std::vector<Point> path(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    path[frame] = track.at(frame, index).position();
  }
  return path;
}

/// The same for a joint, which the skeleton must have.
[[nodiscard]] inline std::vector<Point> joint_path(const PoseTrack& track, Joint joint) {
  return point_path(track, track.skeleton().index(joint));
}

}  // namespace kinfant
