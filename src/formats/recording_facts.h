#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/recording.h"

namespace kinfant::formats {

/// Whether `mirror` has flipped its poses, in this run or in the one that wrote its pose file.
[[nodiscard]] bool is_mirrored(const Recording& recording);

/// The picture's width and height in pixels: a video's, or what `picture_size` said of a pose file.
[[nodiscard]] std::optional<Point> picture_size_of(const Recording& recording);

/// The names of those of `kLimbJoints` that the skeleton lacks.
[[nodiscard]] std::vector<std::string_view> missing_limb_joints(const Skeleton& skeleton);

/// Throws InputError if a recording that was put together in memory breaks what a reader or a
/// tracker guarantees: a first frame at time 0, the limits of size, and a motion sample for each
/// frame.
void require_consistent(const Recording& recording);

/// The text of its poses.csv.
[[nodiscard]] std::string to_poses_csv(const Recording& recording);

}  // namespace kinfant::formats
