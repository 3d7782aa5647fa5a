#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/pose_track.h"
#include "formats/read_poses.h"
#include "report/analysis_result.h"

namespace kinfant {

/// An input as the analysis takes it, whatever kind of file it came from.
struct Recording {
  PoseTrack raw;                  // As the tracker saw it. Its `source` names the tracker.
  std::vector<Finding> findings;  // From reading or tracking.
  std::string input_sha256;
  std::string weights_sha256;     // Empty unless a network ran.
  std::vector<Setting> settings;  // The options that had a say in `raw`.
};

/// Throws InputError.
[[nodiscard]] Recording load_pose_file(const std::filesystem::path& path,
                                       const PoseReadOptions& options);

}  // namespace kinfant
