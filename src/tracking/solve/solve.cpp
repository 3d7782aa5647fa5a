#include "tracking/solve/solve.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "numeric/square.h"
#include "numeric/statistics.h"
#include "tracking/look.h"
#include "tracking/solve/associate.h"
#include "tracking/solve/candidates.h"
#include "tracking/solve/flow_field.h"
#include "tracking/solve/joint_path.h"
#include "tracking/solve/visibility.h"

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
           frame >= 0 && frame < std::ssize(frames) && !fixed.contains(frame); frame += direction) {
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

/// One joint's candidates, with a person's points for that joint in place of those in their frames.
/// As far as the flow can carry a point, it is a candidate too, and those that lie elsewhere lose
/// weight. Of two points in one frame, the later counts.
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
    candidates.push_back({.frame = frame,
                          .position = position,
                          .variance = numeric::square(kFixedError * trunk_px(frame)),
                          .score = 1,
                          .log_weight = kFixedLogWeight,
                          .fixed = true});
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::frame);
  return candidates;
}

constexpr double kNear = 0.15;           // In trunks.
constexpr double kMaxConfidence = 0.99;  // Only a person or the simulator is certain.
constexpr double kSolveMomentS = 0.15;

/// Of the picture along a path, in trunks a second, in the moment around a frame. What stands still
/// either against the body or in the picture has none.
double flow_speed(std::span<const JointEstimate> path, const Observations& observations,
                  int frame) {
  const std::deque<Observation>& frames = observations.frames;
  const double time_s = frames[frame].time_s;
  double length = 0;
  auto seen = std::ranges::upper_bound(frames.begin() + 1, frames.end(), time_s - kSolveMomentS, {},
                                       &Observation::time_s);
  for (; seen != frames.end() && seen->time_s <= time_s + kSolveMomentS; ++seen) {
    const Step step =
        step_at(*seen, seen->time_s - (seen - 1)->time_s, path[seen - frames.begin()].position);
    length +=
        std::min(norm(step.shift), distance(step.shift, seen->body_shift.point())) / seen->trunk_px;
  }
  return length / (2 * kSolveMomentS);
}

/// How much less a joint needs in a body that scores low as a whole, as one with a blurred face
/// does. It is no part of the margin, so labels for training get none.
double allowance_for(const Observations& observations) {
  constexpr double kMostAllowed = 0.13;
  std::vector<double> scores;
  for (const Observation& seen : observations.frames) {
    if (seen.keyframe) {
      scores.push_back(body_score(best_pose(seen.peaks)));
    }
  }
  return scores.empty() ? 0
                        : std::clamp(kEasyBodyScore - numeric::median(scores), 0.0, kMostAllowed);
}

std::vector<JointEstimate> solve_joint(Joint joint, const Observations& observations,
                                       double allowance, const Solution& others,
                                       std::span<const FixedPoint> fixed_points) {
  const std::vector<Candidate> candidates =
      with_fixed_points(candidates_of(joint, observations, others), fixed_points, observations);
  std::vector<JointEstimate> path =
      fit_path(joint, candidates, associate(candidates, observations), observations);
  std::vector<double> margins(path.size(), 0);
  for (int frame = 0; frame < std::ssize(path); ++frame) {
    const Observation& seen = observations.frames[frame];
    if (seen.keyframe) {
      Pose pose = best_guesses_in(others, frame);
      pose[joint] = keypoint_at(path[frame].position, 0);
      Surroundings around = surroundings_of(joint, pose, observations.picture_size, seen.trunk_px);
      around.flow_speed = flow_speed(path, observations, frame);
      path[frame].margin = path[frame].score - score_needed(around);
      margins[frame] = path[frame].margin + allowance;
    }
  }
  const std::vector<double> in_view = visibility(margins, observations);
  for (std::size_t frame = 0; frame < path.size(); ++frame) {
    const double errors = kNear * observations.frames[frame].trunk_px / path[frame].error_px;
    path[frame].confidence =
        path[frame].position.present()
            ? kMaxConfidence * in_view[frame] * (1 - std::exp(-numeric::square(errors) / 2))
            : 0;
  }
  for (const FixedPoint& point : fixed_points) {
    path[point.frame].confidence = 1;
    path[point.frame].position = point.position;
  }
  return path;
}

}  // namespace

JointSolver::JointSolver(const Observations& observations)
    : observations_(&observations), allowance_(allowance_for(observations)) {}

const std::vector<JointEstimate>& JointSolver::alone(Joint joint) {
  if (alone_[joint].empty()) {
    alone_[joint] = solve_joint(joint, *observations_, allowance_, {}, {});
  }
  return alone_[joint];
}

std::vector<JointEstimate> JointSolver::solve(Joint joint,
                                              std::span<const FixedPoint> fixed_points) {
  for (const FixedPoint& point : fixed_points) {
    if (point.frame < 0 || point.frame >= std::ssize(observations_->frames)) {
      throw std::invalid_argument("A fixed point lies outside the observations.");
    }
  }
  if (std::ranges::count(kLimbJoints, joint) == 0) {
    return fixed_points.empty() ? alone(joint)
                                : solve_joint(joint, *observations_, allowance_, {}, fixed_points);
  }
  alone(opposite(joint));
  for (const Limb& limb : kLimbs) {
    if (joint == limb.middle || joint == limb.distal) {
      alone(joint == limb.middle ? limb.proximal : limb.middle);
    }
  }
  return solve_joint(joint, *observations_, allowance_, alone_, fixed_points);
}

Solution solve(const Observations& observations, const Progress& progress) {
  JointSolver solver(observations);
  Solution solution;
  for (int joint = 0; joint < kJointCount; ++joint) {
    report_progress(progress, "Solving", joint, kJointCount - 1);
    solution[joint] = solver.solve(static_cast<Joint>(joint));
  }
  return solution;
}

Pose best_guesses_in(const Solution& solution, int frame) {
  Pose pose;
  for (int joint = 0; joint < kJointCount; ++joint) {
    if (!solution[joint].empty()) {
      pose[joint] = keypoint_at(solution[joint][frame].position, solution[joint][frame].confidence);
    }
  }
  return pose;
}

Pose pose_in(const Solution& solution, int frame) {
  Pose pose;
  for (int joint = 0; joint < kJointCount; ++joint) {
    pose[joint] = solution[joint][frame].keypoint();
  }
  return pose;
}

}  // namespace kinfant::tracking
