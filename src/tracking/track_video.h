#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "core/finding.h"
#include "core/motion_signal.h"
#include "core/progress.h"
#include "tracking/pose_estimator.h"
#include "tracking/read_ahead.h"

namespace kinfant {

struct TrackOptions {
  /// Frames before it get a row and no pose. Reading stops at its end.
  Stretch trim{0, std::numeric_limits<double>::infinity()};
  std::optional<Point> subject;  // A point on the infant, where others are in view.
  /// How far the infant is turned clockwise from head-up. Found by trying, if not given.
  std::optional<double> angle_rad;
  bool per_frame = false;  // The network's own joints on every frame, without the flow.
  int threads = 1;         // The result does not depend on it.
};

struct TrackResult {
  PoseTrack track;  // One frame for each of the video's.
  MotionSignal motion;
  std::vector<Finding> findings;
};

/// Finds the infant and tracks its joints. Where there is none, the joints are missing.
/// `duration_s` serves only to report progress.
[[nodiscard]] TrackResult track_video(const FrameSource& frames, double duration_s,
                                      const PoseEstimator& estimator, const TrackOptions& options,
                                      const Progress& progress);

}  // namespace kinfant
