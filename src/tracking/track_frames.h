#pragma once

#include <optional>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/recording.h"
#include "tracking/observe_video.h"

namespace kinfant::tracking {

struct TrackResult {
  PoseTrack track;  // One frame for each of the video's.
  MotionSignal motion;
  std::vector<Finding> findings;
  std::optional<Adaptation> adaptation;  // If it was tried.
  /// Of the infant, for each time that it was followed. None if no track was solved from them.
  std::vector<Observations> observed;
};

/// Chooses the infant and solves its track, without the video. Where there is none, the joints are
/// missing. Of the options it reads `subject` and `per_frame`.
[[nodiscard]] TrackResult solve_video(ObservedVideo video, const TrackOptions& options,
                                      const Progress& progress = {});

/// `observe_video`, and then `solve_video`.
[[nodiscard]] TrackResult track_frames(const VideoSource& video, double duration_s,
                                       const Estimator& estimator, const TrackOptions& options,
                                       const Progress& progress);

}  // namespace kinfant::tracking
