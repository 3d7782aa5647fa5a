#include "tracking/solve/solve.h"

#include <algorithm>
#include <stdexcept>

#include "numeric/square.h"
#include "numeric/statistics.h"
#include "tracking/look.h"
#include "tracking/solve/candidates.h"
#include "tracking/solve/fixed_points.h"
#include "tracking/solve/flow_field.h"
#include "tracking/solve/joint_path.h"
#include "tracking/solve/visibility.h"

namespace kinfant::tracking {
namespace {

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
    JointEstimate& estimate = path[point.frame];
    estimate.confidence = point.position.present() ? 1 : 0;
    estimate.position = point.position.present() ? point.position : estimate.position;
  }
  return path;
}

}  // namespace

Solution solve(const Observations& observations, std::span<const FixedPoint> fixed_points,
               const Progress& progress) {
  PerJoint<std::vector<FixedPoint>> fixed;
  for (const FixedPoint& point : fixed_points) {
    if (point.frame < 0 || point.frame >= std::ssize(observations.frames)) {
      throw std::invalid_argument("A fixed point lies outside the observations.");
    }
    fixed[point.joint].push_back(point);
  }
  // Each joint is solved alone, and then again given all the others as they were alone. So left and
  // right are treated alike, and a fixed point changes its own joint only.
  const double allowance = allowance_for(observations);
  Solution alone;
  for (int joint = 0; joint < kJointCount; ++joint) {
    report_progress(progress, "Solving", joint, 2 * kJointCount);
    alone[joint] = solve_joint(static_cast<Joint>(joint), observations, allowance, {}, {});
  }
  Solution solution;
  for (int index = 0; index < kJointCount; ++index) {
    const auto joint = static_cast<Joint>(index);
    report_progress(progress, "Solving", kJointCount + index + 1, 2 * kJointCount);
    const bool again = std::ranges::count(kLimbJoints, joint) > 0 || !fixed[joint].empty();
    solution[joint] =
        again ? solve_joint(joint, observations, allowance, alone, fixed[joint]) : alone[joint];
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
