#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "tracking/adapt/adapt_network.h"
#include "tracking/pose.h"
#include "tracking/read_ahead.h"
#include "tracking/scene/tracklet.h"

namespace kinfant::tracking {

/// Starts a video from its first frame. It is called again only if the network was adapted.
using VideoSource = std::function<video::FrameSource()>;

struct TrackOptions {
  /// Frames before it get a row and no pose. Reading stops at its end.
  Stretch trim{0, std::numeric_limits<double>::infinity()};
  std::optional<Point> subject;  // A point on the infant, where others are in view.
  /// How far the infant is turned clockwise from head-up. Found by trying, if not given.
  std::optional<double> angle_rad;
  bool per_frame = false;  // The network's own joints on every frame, without the flow.
  Adapter adapt;           // Called at most once, if the network is unsure of the infant.
  double sure_score = kSureJointScore;  // Below this, a joint counts towards adapting.
  int threads = 1;                      // The result does not depend on it.
};

/// All that is kept of a video.
struct ObservedVideo {
  Skeleton skeleton;
  std::vector<double> times_s;
  std::vector<Tracklet> bodies;          // With `first_frame` counted from the video's first.
  std::optional<Adaptation> adaptation;  // If it was tried.
};

/// Finds the bodies in a video and records what the estimator and the flow see of each.
/// `duration_s` serves only to report progress.
[[nodiscard]] ObservedVideo observe_video(const VideoSource& video, double duration_s,
                                          const Estimator& estimator, const TrackOptions& options,
                                          const Progress& progress);

}  // namespace kinfant::tracking
