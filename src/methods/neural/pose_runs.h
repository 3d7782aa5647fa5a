#pragma once

#include "methods/neural/joint_graph.h"

namespace kinfant::methods {

inline constexpr int kClipRateHz = 30;

/// A stretch of a recording in the frame of `to_body_track`, evenly sampled.
struct PoseRun {
  double start_s = 0;
  numeric::Matrix<Point> poses;  // Frames x the graph's joints.

  [[nodiscard]] std::vector<Point> path(int joint) const;
};

/// From the first usable frame to the last. A joint is missing wherever it was not seen, and in all
/// unusable time.
[[nodiscard]] PoseRun seen_poses(const AssessedRecording& recording, const JointGraph& graph,
                                 double rate_hz);

/// The stretches of usable time, of at least `min_frames` at `kClipRateHz`, that have every joint.
/// A joint crosses a gap in a straight line only if it is missing for at most half a second of the
/// two seconds around: more would pass for a limb that lies still.
[[nodiscard]] std::vector<PoseRun> pose_runs(const AssessedRecording& recording,
                                             const JointGraph& graph, int min_frames);

}  // namespace kinfant::methods
