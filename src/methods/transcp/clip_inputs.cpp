#include "methods/transcp/clip_inputs.h"

#include <algorithm>

namespace kinfant::methods {

numeric::Matrix<Point> smooth_poses(const numeric::Matrix<Point>& poses) {
  constexpr int kReach = 2;
  numeric::Matrix<Point> smooth{poses.columns, std::vector(poses.values.size(), Point{0, 0})};
  double total = 0;
  for (int lag = -kReach; lag <= kReach; ++lag) {
    const double tap = std::exp(-0.5 * lag * lag);
    total += tap;
    for (int frame = 0; frame < poses.rows(); ++frame) {
      std::ranges::transform(
          smooth.row(frame), poses.row(std::clamp(frame + lag, 0, poses.rows() - 1)),
          smooth.row(frame).begin(), [tap](Point sum, Point point) { return sum + tap * point; });
    }
  }
  for (Point& point : smooth.values) {
    point = point / total;
  }
  return smooth;
}

std::vector<PoseRun> centre_runs(std::vector<PoseRun> runs) {
  Point sum{0, 0};
  double count = 0;
  for (const PoseRun& run : runs) {
    for (const Point point : run.poses.values) {
      sum = sum + point;
      ++count;
    }
  }
  for (PoseRun& run : runs) {
    for (Point& point : run.poses.values) {
      point = point - sum / count;
    }
  }
  return runs;
}

std::vector<float> flip_and_turn(std::span<const float> clip, const JointGraph& graph, bool flip,
                                 double turn_rad) {
  const Point x_axis = rotate({flip ? -1.0 : 1.0, 0}, turn_rad);
  const Point y_axis = rotate({0, 1}, turn_rad);
  std::vector<float> result(clip.size());
  for (int joint = 0; joint < graph.size(); ++joint) {
    const int other = graph.index(opposite(graph.joints[joint]));
    const int source = flip && other < graph.size() ? other : joint;
    for (std::size_t frame = 0; frame < clip.size(); frame += 2 * graph.size()) {
      const Point point = clip[frame + 2 * source] * x_axis + clip[frame + 2 * source + 1] * y_axis;
      result[frame + 2 * joint] = point.x;
      result[frame + 2 * joint + 1] = point.y;
    }
  }
  return result;
}

std::vector<float> with_differences(std::span<const float> clip, int joint_count) {
  const std::size_t frame_size = 2 * joint_count;
  std::vector<float> input(clip.size() / 2 * kMotionChannels);
  for (std::size_t i = 0; i < clip.size(); ++i) {
    const std::size_t at = i / 2 * kMotionChannels + i % 2;
    input[at] = clip[i];
    if (i >= frame_size) {
      input[at + 2] = clip[i] - clip[i - frame_size];
    }
    if (i >= 2 * frame_size) {
      input[at + 4] = input[at + 2] - (clip[i - frame_size] - clip[i - 2 * frame_size]);
    }
  }
  return input;
}

}  // namespace kinfant::methods
