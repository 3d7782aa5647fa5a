#include "tracking/solve/fixed_points.h"

#include <algorithm>
#include <map>

#include "numeric/square.h"
#include "tracking/solve/flow_field.h"

namespace kinfant::tracking {
namespace {

// Lengths are in trunks.
constexpr double kFixedError = 0.001;
constexpr double kCarriedError = 0.05;
constexpr double kMaxDrift = 0.25;
constexpr double kMaxCarriedS = 2;
constexpr double kFixedLogWeight = 100;
constexpr double kCarriedLogWeight = 4;

/// For each frame that a point reaches, the surest place that one is carried to.
std::map<int, Carried> carried_points(const std::map<int, Point>& fixed,
                                      const Observations& observations) {
  const std::deque<Observation>& frames = observations.frames;
  std::map<int, Carried> carried;
  for (const auto& [start, position] : fixed) {
    for (const int direction : {-1, 1}) {
      Carried point{position};
      for (int frame = start + direction;
           position.present() && frame >= 0 && frame < std::ssize(frames) && !fixed.contains(frame);
           frame += direction) {
        point = carry(observations, point, frame - direction, frame);
        if (point.variance > numeric::square(kMaxDrift * frames[frame].trunk_px) ||
            std::abs(frames[frame].time_s - frames[start].time_s) > kMaxCarriedS) {
          break;
        }
        Carried& surest = carried.try_emplace(frame, point).first->second;
        surest = std::ranges::min(surest, point, {}, &Carried::variance);
      }
    }
  }
  return carried;
}

}  // namespace

std::vector<Candidate> with_fixed_points(std::vector<Candidate> candidates,
                                         std::span<const FixedPoint> fixed_points,
                                         const Observations& observations) {
  std::map<int, Point> fixed;
  for (const FixedPoint& point : fixed_points) {
    fixed[point.frame] = point.position;
  }
  const std::map<int, Carried> carried = carried_points(fixed, observations);
  const auto trunk_px = [&](int frame) { return observations.frames[frame].trunk_px; };

  std::erase_if(candidates, [&](const Candidate& old) { return fixed.contains(old.frame); });
  for (Candidate& candidate : candidates) {
    if (const auto near = carried.find(candidate.frame); near != carried.end()) {
      candidate.log_weight +=
          log_agreement(distance(candidate.position, near->second.position),
                        candidate.variance + near->second.variance, trunk_px(candidate.frame));
    }
  }
  for (const auto& [frame, point] : carried) {
    if (observations.frames[frame].keyframe) {
      const double sure = 1 - std::sqrt(point.variance) / (kMaxDrift * trunk_px(frame));
      candidates.push_back(
          {.frame = frame,
           .position = point.position,
           .variance = numeric::square(kCarriedError * trunk_px(frame)) + point.variance,
           .score = sure,
           .log_weight = sure * kCarriedLogWeight});
    }
  }
  for (const auto& [frame, position] : fixed) {
    if (position.present()) {
      candidates.push_back({.frame = frame,
                            .position = position,
                            .variance = numeric::square(kFixedError * trunk_px(frame)),
                            .score = 1,
                            .log_weight = kFixedLogWeight,
                            .fixed = true});
    }
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::frame);
  return candidates;
}

}  // namespace kinfant::tracking
