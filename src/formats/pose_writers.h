#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/pose_track.h"

// Each `is_our_...` tells from a file's first bytes whether the writer above it could have made
// the file.

namespace kinfant::formats {

/// What a file says of its poses, beside their `source`.
struct PoseOrigin {
  bool mirrored = false;          // Whether `mirror` has flipped them.
  int tracker_revision = 0;       // Written if it is past the first.
  std::vector<Finding> findings;  // Of tracking or reading. Only Kinfant's pose file holds them.
  std::string tracker;  // Only Kinfant's pose file of a simulated video needs and holds it.
};

/// The text of Kinfant's pose file. Reading it back gives exactly the same numbers. With a
/// tracker's revision, each row has a checksum that shows a later edit.
[[nodiscard]] std::string to_kinfant_csv(const PoseTrack& track, const PoseOrigin& origin = {});
[[nodiscard]] bool is_our_kinfant_csv(std::string_view start);

/// DeepLabCut's CSV for one animal. It holds no times. The scorer carries the track's source.
[[nodiscard]] std::string to_deeplabcut_csv(const PoseTrack& track, const PoseOrigin& origin = {});
[[nodiscard]] bool is_our_deeplabcut_csv(std::string_view start);

/// One frame as OpenPose writes it, with the track's source under a key of our own. A point
/// without a confidence gets 1.
[[nodiscard]] std::string to_openpose_json(const PoseTrack& track, int frame,
                                           const PoseOrigin& origin = {});
[[nodiscard]] bool is_our_openpose_json(std::string_view start);

/// The points that `to_openpose_json` writes: BODY_25 for a skeleton with feet, else COCO-18.
[[nodiscard]] std::vector<std::string> openpose_points_for(const Skeleton& skeleton);

}  // namespace kinfant::formats
