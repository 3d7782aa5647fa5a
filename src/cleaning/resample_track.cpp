#include "cleaning/resample_track.h"

namespace kinfant::cleaning {

PoseTrack resample_track(const Skeleton& skeleton, std::span<const double> times_s,
                         const std::function<std::vector<Point>(int)>& path_of,
                         const numeric::ResampleOptions& grid) {
  std::vector<double> grid_times_s(grid.count);
  for (int frame = 0; frame < grid.count; ++frame) {
    grid_times_s[frame] = grid.start_s + frame / grid.rate_hz;
  }
  PoseTrack track(skeleton, std::move(grid_times_s));
  for (int index = 0; index < skeleton.size(); ++index) {
    const std::vector<Point> path = numeric::resample(times_s, path_of(index), grid);
    for (int frame = 0; frame < grid.count; ++frame) {
      track.at(frame, index) = keypoint_at(path[frame], kMissing);
    }
  }
  return track;
}

}  // namespace kinfant::cleaning
