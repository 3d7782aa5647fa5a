#include "tracking/scene/tracklet.h"

#include <algorithm>
#include <utility>

#include "subject/build.h"

namespace kinfant::tracking {

Tracklet take_looks(Tracklet& tracklet) {
  Tracklet part{.body = tracklet.body,
                .first_crop = tracklet.first_crop,
                .last_crop = tracklet.last_crop,
                .observations = {tracklet.observations.picture_size},
                .looks = std::exchange(tracklet.looks, {})};
  if (!part.looks.empty()) {
    const std::deque<Observation>& frames = tracklet.observations.frames;
    double& start_s = part.body.visits.front().stretch.start_s;
    start_s = std::min(part.looks.front().time_s, frames.back().time_s);
    part.observations.frames.assign(
        std::ranges::lower_bound(frames, start_s, {}, &Observation::time_s), frames.end());
  }
  return part;
}

SolvedBodies solve_bodies(std::span<const Tracklet> tracklets, const Progress& progress) {
  SolvedBodies solved;
  for (const Tracklet& tracklet : tracklets) {
    const Solution& solution =
        solved.solutions.emplace_back(solve(tracklet.observations, progress));
    std::vector<Pose> poses(tracklet.observations.frames.size());
    for (int frame = 0; frame < std::ssize(poses); ++frame) {
      poses[frame] = pose_in(solution, frame);
    }
    solved.summaries.push_back(tracklet.body);
    solved.summaries.back().reach = subject::reach_of(poses);
  }
  return solved;
}

}  // namespace kinfant::tracking
