#include "methods/pose_lbp/descriptor.h"

#include <algorithm>

#include "numeric/matrix.h"
#include "numeric/statistics.h"

namespace kinfant::methods {
namespace {

using enum Joint;

// COCO's bones. A shoulder has the other one first, where the angle masks the bit of a distance
// that is always 1.
const std::vector<std::pair<Joint, std::vector<Joint>>> kNeighbours = {
    {kNose, {kLeftEye, kRightEye}},
    {kLeftEye, {kNose, kLeftEar, kRightEye}},
    {kRightEye, {kNose, kRightEar, kLeftEye}},
    {kLeftEar, {kLeftEye, kLeftShoulder}},
    {kRightEar, {kRightEye, kRightShoulder}},
    {kLeftShoulder, {kRightShoulder, kLeftElbow, kLeftHip, kLeftEar}},
    {kRightShoulder, {kLeftShoulder, kRightElbow, kRightHip, kRightEar}},
    {kLeftElbow, {kLeftShoulder, kLeftWrist}},
    {kRightElbow, {kRightShoulder, kRightWrist}},
    {kLeftWrist, {kLeftElbow}},
    {kRightWrist, {kRightElbow}},
    {kLeftHip, {kLeftShoulder, kLeftKnee, kRightHip}},
    {kRightHip, {kRightShoulder, kRightKnee, kLeftHip}},
    {kLeftKnee, {kLeftHip, kLeftAnkle}},
    {kRightKnee, {kRightHip, kRightAnkle}},
    {kLeftAnkle, {kLeftKnee}},
    {kRightAnkle, {kRightKnee}},
};

/// A row for each joint, a column for each frame.
numeric::Matrix<Point> normalised_paths(const PoseTrack& track, numeric::Run frames,
                                        std::span<const Joint> joints) {
  auto paths = numeric::Matrix<Point>::zeros(static_cast<int>(joints.size()), frames.size());
  for (int t = 0; t < frames.size(); ++t) {
    const Point left = track.position(frames.begin + t, kLeftShoulder);
    const Point right = track.position(frames.begin + t, kRightShoulder);
    const double width = distance(left, right);
    for (int j = 0; j < std::ssize(joints); ++j) {
      const Point point =
          (track.position(frames.begin + t, joints[j]) - midpoint(left, right)) / width;
      paths.row(j)[t] = point.present() ? point : Point{0, 0};
    }
  }
  return paths;
}

bool is_open_angle(Point a, Point b) {
  constexpr double kEpsilon = 1e-8;
  static const double cosine_limit = std::cos(to_radians(15));
  return dot(a, b) / (norm(a) * norm(b) + kEpsilon) < cosine_limit;
}

std::vector<int> lbp_codes(const numeric::Matrix<Point>& paths, int joint,
                           std::span<const int> neighbours) {
  constexpr double kRounding = 1e-9;  // A constant distance is not above its own mean.
  const std::span<const Point> own = paths.row(joint);
  std::vector<int> codes(own.size());
  std::vector<double> distances(own.size());
  for (std::size_t bit = 0; bit < neighbours.size(); ++bit) {
    std::ranges::transform(own, paths.row(neighbours[bit]), distances.begin(), distance);
    const double usual = numeric::mean(distances);
    for (std::size_t t = 0; t < own.size(); ++t) {
      codes[t] |= distances[t] > usual + kRounding ? 1 << bit : 0;
    }
  }
  for (std::size_t t = 0; neighbours.size() >= 2 && t < own.size(); ++t) {
    if (is_open_angle(paths.row(neighbours[0])[t] - own[t], paths.row(neighbours[1])[t] - own[t])) {
      codes[t] |= 1;
    }
  }
  return codes;
}

std::vector<double> motion_ratios(const numeric::Matrix<Point>& paths) {
  auto steps = numeric::Matrix<double>::zeros(paths.rows(), paths.columns - 1);
  for (int j = 0; j < paths.rows(); ++j) {
    std::ranges::transform(paths.row(j).subspan(1), paths.row(j), steps.row(j).begin(), distance);
  }
  // The 70th percentile as MATLAB, which the authors used, places it: value i of n at (i - 0.5)/n.
  constexpr double kShare = 0.7;
  constexpr double kLeastStep = 0.005;
  const auto n = static_cast<double>(steps.values.size());
  const double threshold =
      std::max(kLeastStep, numeric::quantile(steps.values, (kShare * n - 0.5) / (n - 1)));
  std::vector<double> ratios(paths.rows());
  for (int j = 0; j < paths.rows(); ++j) {
    const auto moving =
        std::ranges::count_if(steps.row(j), [&](double s) { return s > threshold; });
    ratios[j] = static_cast<double>(moving) / steps.columns;
  }
  return ratios;
}

}  // namespace

LbpGraph lbp_graph(std::span<const Joint> at_hand) {
  const auto index_in = [](std::span<const Joint> joints, Joint joint) -> std::optional<int> {
    const auto found = std::ranges::find(joints, joint);
    return found == joints.end() ? std::nullopt : std::optional<int>(found - joints.begin());
  };
  LbpGraph graph;
  for (const auto& [joint, neighbours] : kNeighbours) {
    if (index_in(at_hand, joint)) {
      graph.joints.push_back(joint);
    }
  }
  graph.neighbours.resize(graph.joints.size());
  for (const auto& [joint, neighbours] : kNeighbours) {
    for (const Joint neighbour : neighbours) {
      const std::optional<int> from = index_in(graph.joints, joint);
      const std::optional<int> to = index_in(graph.joints, neighbour);
      if (from && to) {
        graph.neighbours[*from].push_back(*to);
      }
    }
  }
  return graph;
}

std::vector<double> pose_lbp_features(const PoseTrack& track, numeric::Run frames,
                                      const LbpGraph& graph) {
  const numeric::Matrix<Point> paths = normalised_paths(track, frames, graph.joints);
  auto features = numeric::Matrix<double>::zeros(paths.rows(), kLbpCodeCount);
  for (int j = 0; j < paths.rows(); ++j) {
    for (const int code : lbp_codes(paths, j, graph.neighbours[j])) {
      ++features.row(j)[code];
    }
  }
  for (double& count : features.values) {
    count /= frames.size();
  }
  features.append(motion_ratios(paths));
  return std::move(features.values);
}

}  // namespace kinfant::methods
