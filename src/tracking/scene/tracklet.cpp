#include "tracking/scene/tracklet.h"

#include <algorithm>
#include <utility>

#include "numeric/statistics.h"

namespace kinfant::tracking {

Tracklet take_looks(Tracklet& tracklet) {
  Tracklet part{.body = tracklet.body,
                .first_crop = tracklet.first_crop,
                .last_crop = tracklet.last_crop,
                .observations = {tracklet.observations.picture_size},
                .looks = std::exchange(tracklet.looks, {})};
  if (!part.looks.empty()) {
    const std::deque<Observation>& frames = tracklet.observations.frames;
    part.body.stretch.start_s = std::min(part.looks.front().time_s, frames.back().time_s);
    part.observations.frames.assign(
        std::ranges::lower_bound(frames, part.body.stretch.start_s, {}, &Observation::time_s),
        frames.end());
  }
  return part;
}

SolvedBodies solve_bodies(std::span<const Tracklet> tracklets, const Progress& progress) {
  SolvedBodies solved;
  for (const Tracklet& tracklet : tracklets) {
    const Solution& solution =
        solved.solutions.emplace_back(solve(tracklet.observations, {}, progress));
    std::vector<Pose> poses(tracklet.observations.frames.size());
    for (int frame = 0; frame < std::ssize(poses); ++frame) {
      poses[frame] = pose_in(solution, frame);
    }
    solved.summaries.push_back(tracklet.body);
    solved.summaries.back().reach = reach_of(poses);
  }
  return solved;
}

double reach_of(std::span<const Pose> poses) {
  const auto range = [](const std::vector<double>& values) {
    return numeric::quantile(values, 0.98) - numeric::quantile(values, 0.02);
  };
  double reach = 0;
  for (const Limb& limb : kLimbs) {
    std::vector<double> along;
    std::vector<double> across;
    for (const Pose& pose : poses) {
      const Spine spine = spine_of(pose);
      const Point offset = pose[limb.distal].position() - spine.centre();
      along.push_back(dot(offset, spine.up()) / dot(spine.up(), spine.up()));
      across.push_back(cross(offset, spine.up()) / dot(spine.up(), spine.up()));
    }
    reach = std::fmax(reach, std::hypot(range(along), range(across)));
  }
  return reach;
}

}  // namespace kinfant::tracking
