#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "loading/load_pose_file.h"

// With what tracking.json adds to a folder's poses, a recording can be analysed again without its
// video, and gives the same result.

namespace kinfant::study {

/// `folder` must hold the recording's poses, as `analyze` wrote them.
void write_stored_tracking(const std::filesystem::path& folder, const Recording& recording,
                           const std::string& tracking_key);

/// Nothing unless the folder holds, unchanged, the poses that were stored under this key.
[[nodiscard]] std::optional<Recording> read_stored_tracking(const std::filesystem::path& folder,
                                                            const std::string& tracking_key);

/// SHA-256 of the frame-difference signal that goes with a pose file; empty if there is none.
[[nodiscard]] std::string sha256_of_motion_beside(const std::filesystem::path& poses);

}  // namespace kinfant::study
