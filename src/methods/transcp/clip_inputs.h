#pragma once

#include "methods/neural/pose_runs.h"

namespace kinfant::methods {

/// Position, velocity and acceleration, each as x and y.
inline constexpr int kMotionChannels = 6;

/// Equation 3: five Gaussian taps with a deviation of one frame. The ends are repeated.
[[nodiscard]] numeric::Matrix<Point> smooth_poses(const numeric::Matrix<Point>& poses);

/// Equation 6: moves the mean of all joints in all frames to the origin.
[[nodiscard]] std::vector<PoseRun> centre_runs(std::vector<PoseRun> runs);

/// A clip of frames x joints x (x, y), mirrored with its sides swapped if `flip`, and then turned.
[[nodiscard]] std::vector<float> flip_and_turn(std::span<const float> clip, const JointGraph& graph,
                                               bool flip, double turn_rad);

/// Equations 4 and 5: a clip as frames x joints x `kMotionChannels`. A difference that would reach
/// before the clip is 0.
[[nodiscard]] std::vector<float> with_differences(std::span<const float> clip, int joint_count);

}  // namespace kinfant::methods
