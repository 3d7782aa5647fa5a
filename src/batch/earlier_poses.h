#pragma once

#include <filesystem>
#include <string>

#include "loading/load_pose_file.h"

// No later Kinfant can make the poses of an earlier revision of the tracker again, and a stored
// model scores no others. So a recording's folder keeps them.

namespace kinfant::batch {

/// Of the folder within a recording's that keeps them, such as "revision-1".
[[nodiscard]] std::string earlier_poses_name(int revision);

/// To be called before `recording` replaces what `folder` holds. It keeps the poses, frame
/// differences and result of an earlier revision, and removes any that are of another file.
void keep_earlier_poses(const std::filesystem::path& folder, const Recording& recording);

}  // namespace kinfant::batch
