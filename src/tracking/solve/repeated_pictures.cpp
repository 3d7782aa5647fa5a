#include "tracking/solve/repeated_pictures.h"

#include <algorithm>

namespace kinfant {
namespace {

constexpr double kMaxShareOfNeighbours = 0.25;

double mean_shift(const Observation& seen) {
  double sum = 0;
  for (const FlowSample& sample : seen.flow) {
    sum += norm(sample.shift.point());
  }
  return seen.flow.empty() ? kMissing : sum / seen.flow.size();
}

}  // namespace

std::vector<JointEstimate> across_repeated_pictures(std::vector<JointEstimate> path,
                                                    const Observations& observations) {
  const std::deque<Observation>& frames = observations.frames;
  std::vector<double> shifts(frames.size());
  std::ranges::transform(frames, shifts.begin(), mean_shift);
  for (std::size_t i = 2; i + 1 < path.size(); ++i) {
    const Point before = path[i - 1].position;
    const Point after = path[i + 1].position;
    if (shifts[i] < kMaxShareOfNeighbours * std::min(shifts[i - 1], shifts[i + 1]) &&
        dot(before - path[i - 2].position, after - before) > 0) {
      const double share =
          (frames[i].time_s - frames[i - 1].time_s) / (frames[i + 1].time_s - frames[i - 1].time_s);
      path[i].position = before + share * (after - before);
    }
  }
  return path;
}

}  // namespace kinfant
