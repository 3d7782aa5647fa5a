#include "kinfant/pose_track.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>

namespace kinfant {

PoseTrack::PoseTrack(Skeleton skeleton, std::vector<double> times_s)
    : skeleton_(std::move(skeleton)),
      times_s_(std::move(times_s)),
      keypoints_(times_s_.size() * skeleton_.size()) {
  const bool finite = std::ranges::all_of(times_s_, [](double t) { return std::isfinite(t); });
  if (!finite || std::ranges::adjacent_find(times_s_, std::greater_equal()) != times_s_.end()) {
    throw std::invalid_argument("A pose track's times must be finite and strictly increasing.");
  }
}

PoseTrack PoseTrack::at_rate(Skeleton skeleton, int frame_count, double rate_hz) {
  std::vector<double> times_s(frame_count);
  for (int frame = 0; frame < frame_count; ++frame) {
    times_s[frame] = frame / rate_hz;
  }
  return {std::move(skeleton), std::move(times_s)};
}

double PoseTrack::median_step_s() const {
  if (frame_count() < 2) {
    return 0;
  }
  std::vector<double> steps(times_s_.size());
  std::adjacent_difference(times_s_.begin(), times_s_.end(), steps.begin());
  const auto middle = steps.begin() + 1 + (frame_count() - 1) / 2;
  std::nth_element(steps.begin() + 1, middle, steps.end());
  return *middle;
}

double PoseTrack::duration_s() const {
  return times_s_.empty() ? 0 : times_s_.back() - times_s_.front() + median_step_s();
}

}  // namespace kinfant
