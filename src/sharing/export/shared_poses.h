#pragma once

#include <string>
#include <vector>

#include "core/cohort.h"
#include "loading/load_pose_file.h"
#include "ratings/rating.h"

namespace kinfant::sharing {

/// All of a recording that its measures depend on.
struct SharedPoses {
  PoseTrack track;  // Only the points that Kinfant names: a file can call the others anything.
  MotionSignal motion;
  std::vector<Finding> left_out;  // The stretches that tracking or raters excluded.
  std::vector<Finding> noted;     // The codes of what tracking found of the whole recording.
  bool mirrored = false;          // Whether --mirror has flipped the poses.
  bool accompanied = false;       // Whether tracking saw someone else at some time.
};

/// Throws InputError if the recording's folder no longer holds what `batch` wrote.
[[nodiscard]] SharedPoses read_shared_poses(const CohortRecording& recording,
                                            const std::vector<ratings::RaterMark>& excluded);

/// The joints that a video may rely on: those that pass the quality checks, and none near a time at
/// which a rater saw the infant handled.
[[nodiscard]] PoseTrack joints_to_cover_by(const SharedPoses& poses);

}  // namespace kinfant::sharing
