#pragma once

#include <span>
#include <vector>

#include "core/progress.h"
#include "tracking/observations.h"
#include "tracking/pose.h"

namespace kinfant::tracking {

/// Where a person says that a joint is.
struct FixedPoint {
  int frame = 0;
  Point position;
};

/// One joint in one frame.
struct JointEstimate {
  Point position;              // The best guess, even for a hidden joint. Missing if there is none.
  double error_px = kMissing;  // Its standard deviation along each axis.
  double confidence = 0;       // How likely it is that the joint is in view, and near this place.
  double score = 0;            // How clearly the network saw it there. 0 except on a keyframe.
  double margin = 0;           // By how much that beat what a joint in its place needs. Likewise.

  /// Missing unless the joint is more likely right than not.
  [[nodiscard]] Keypoint keypoint() const {
    return confidence > 0.5 ? keypoint_at(position, confidence) : Keypoint{};
  }
};

/// For each joint, one estimate for each frame.
using Solution = PerJoint<std::vector<JointEstimate>>;

/// Solves one joint at a time, with no more work than that joint needs.
///
/// Each joint is solved alone, and then again given its twin and the joint before it on its limb as
/// they were alone. So left and right are treated alike, and a fixed point changes its own joint
/// only.
class JointSolver {
 public:
  /// The observations must outlive it.
  explicit JointSolver(const Observations& observations);

  /// The points are all of this joint. Each is obeyed however far it lies from what the network
  /// saw, and the flow carries it into the frames around it. Throws std::invalid_argument for one
  /// outside the frames.
  [[nodiscard]] std::vector<JointEstimate> solve(Joint joint,
                                                 std::span<const FixedPoint> fixed_points = {});

 private:
  const std::vector<JointEstimate>& alone(Joint joint);

  const Observations* observations_;
  double allowance_;
  Solution alone_;  // Those that were needed so far.
};

/// The most likely track over all the observations. It needs no picture.
[[nodiscard]] Solution solve(const Observations& observations, const Progress& progress = {});

/// Every joint of one frame, however unlikely.
[[nodiscard]] Pose best_guesses_in(const Solution& solution, int frame);

/// The reported joints of one frame.
[[nodiscard]] Pose pose_in(const Solution& solution, int frame);

}  // namespace kinfant::tracking
