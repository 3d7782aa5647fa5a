#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/file_names.h"
#include "core/finding.h"
#include "core/motion_signal.h"
#include "core/pose_track.h"
#include "core/tracker_identity.h"
#include "formats/read_poses.h"
#include "report/analysis_result.h"

namespace kinfant {

/// An input as the analysis takes it, whatever kind of file it came from.
struct Recording {
  PoseTrack raw;  // As the tracker saw it.
  MotionSignal motion;
  /// Its name is the `source` of `raw`, except for a tracked video of a simulated infant.
  TrackerIdentity tracker;
  std::vector<Finding> findings;  // From reading or tracking.
  double width_px = kMissing;     // Of the picture, where that is known.
  std::string input_sha256;
  std::vector<Setting> settings;  // The options that had a say in `raw`.
};

/// Whether --mirror has flipped its poses, in this run or in the one that wrote its pose file.
[[nodiscard]] bool is_mirrored(const Recording& recording);

/// The picture's width and height in pixels: a video's, or what --picture-size said of a pose file.
[[nodiscard]] std::optional<Point> picture_size_of(const Recording& recording);

/// The names of those of `kLimbJoints` that the skeleton lacks.
[[nodiscard]] std::vector<std::string_view> missing_limb_joints(const Skeleton& skeleton);

/// Takes along what lies beside a poses.csv: the frame-difference signal that `analyze` stored, and
/// the stretches that `export` listed as left out. Throws InputError.
[[nodiscard]] Recording load_pose_file(const std::filesystem::path& path,
                                       const PoseReadOptions& options);

/// The file of a pose file's frame-difference signal; empty if there is none.
[[nodiscard]] std::filesystem::path motion_beside(const std::filesystem::path& poses);

/// The file that lists a pose file's left-out stretches; empty if there is none.
[[nodiscard]] std::filesystem::path left_out_beside(const std::filesystem::path& poses);

}  // namespace kinfant
