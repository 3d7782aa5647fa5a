#include "methods/neural/pose_runs.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "methods/sampling.h"

namespace kinfant::methods {
namespace {

std::vector<Point> bridged(const std::vector<Point>& seen) {
  constexpr int kMostMissing = kClipRateHz / 2;
  const int count = static_cast<int>(seen.size());
  const auto is_missing = [&](int frame) { return !seen[frame].present(); };
  std::vector<numeric::Run> gaps = gaps_of(seen);
  std::erase_if(gaps, [&](numeric::Run gap) {
    const int middle = std::midpoint(gap.begin, gap.end);
    const auto around =
        std::views::iota(std::max(middle - kClipRateHz, 0), std::min(middle + kClipRateHz, count));
    return gap.begin == 0 || gap.end == count ||
           std::ranges::count_if(around, is_missing) > kMostMissing;
  });
  return with_straight_lines(seen, gaps);
}

/// The joints' paths side by side, with the neck last.
numeric::Matrix<Point> as_poses(const std::vector<std::vector<Point>>& paths,
                                const JointGraph& graph) {
  numeric::Matrix<Point> poses{.columns = graph.size()};
  for (std::size_t frame = 0; frame < paths.front().size(); ++frame) {
    for (const std::vector<Point>& path : paths) {
      poses.values.push_back(path[frame]);
    }
    poses.values.push_back(midpoint(paths[graph.index(Joint::kLeftShoulder)][frame],
                                    paths[graph.index(Joint::kRightShoulder)][frame]));
  }
  return poses;
}

/// Of each joint but the neck.
std::vector<std::vector<Point>> paths_in(const PoseTrack& body, numeric::Run frames,
                                         const JointGraph& graph) {
  std::vector<std::vector<Point>> paths(graph.index(Joint::kNeck));
  for (std::size_t joint = 0; joint < paths.size(); ++joint) {
    for (int frame = frames.begin; frame < frames.end; ++frame) {
      paths[joint].push_back(body.position(frame, graph.joints[joint]));
    }
  }
  return paths;
}

}  // namespace

std::vector<Point> PoseRun::path(int joint) const {
  std::vector<Point> path(poses.rows());
  for (int frame = 0; frame < poses.rows(); ++frame) {
    path[frame] = poses.row(frame)[joint];
  }
  return path;
}

PoseRun seen_poses(const AssessedRecording& recording, const JointGraph& graph, double rate_hz) {
  const PoseTrack body = body_track_at(recording.trusted, rate_hz);
  PoseRun all{.poses = {graph.size()}};
  std::optional<int> first;
  for (const Stretch stretch : recording.usable) {
    if (const numeric::Run frames = frames_in(body, stretch); frames.size() > 0) {
      first = first.value_or(frames.begin);
      all.start_s = body.time_s(*first);
      all.poses.values.resize((frames.begin - *first) * graph.size(), {kMissing, kMissing});
      all.poses.append(as_poses(paths_in(body, frames, graph), graph).values);
    }
  }
  return all;
}

std::vector<PoseRun> pose_runs(const AssessedRecording& recording, const JointGraph& graph,
                               int min_frames) {
  const PoseTrack body = body_track_at(recording.trusted, kClipRateHz);
  std::vector<PoseRun> runs;
  for (const Stretch stretch : recording.usable) {
    const numeric::Run frames = frames_in(body, stretch);
    std::vector<std::vector<Point>> paths = paths_in(body, frames, graph);
    std::ranges::transform(paths, paths.begin(), bridged);
    const numeric::Matrix<Point> poses = as_poses(paths, graph);
    const auto is_whole = [&](int i) {
      return std::ranges::all_of(poses.row(i), [](Point point) { return point.present(); });
    };
    for (const numeric::Run whole : numeric::runs_where(frames.size(), is_whole)) {
      if (whole.size() >= min_frames) {
        const auto first = poses.values.begin() + whole.begin * poses.columns;
        runs.push_back({body.time_s(frames.begin + whole.begin),
                        {poses.columns, {first, first + whole.size() * poses.columns}}});
      }
    }
  }
  return runs;
}

}  // namespace kinfant::methods
