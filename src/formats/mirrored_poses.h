#pragma once

#include <span>
#include <string_view>

#include "kinfant/finding.h"

// Poses that `mirror` has flipped are not in their video's pixels, so their file says so.

namespace kinfant::formats {

/// The column of Kinfant's pose file that is then 1, and the code of the finding on reading it.
inline constexpr std::string_view kMirrored = "mirrored";

[[nodiscard]] Finding mirrored_finding();

/// Whether the findings of `read_pose_file` are those of such a file.
[[nodiscard]] bool says_mirrored(std::span<const Finding> findings);

}  // namespace kinfant::formats
