#pragma once

#include <filesystem>
#include <string>

#include "core/image_poses.h"

namespace kinfant {

/// Reads COCO keypoint annotations: one pose for each annotation that labels a joint, crowds left
/// out. Joints that are labelled as hidden count as labelled. Throws InputError, naming the image.
[[nodiscard]] ImagePoses read_coco_keypoints(const std::filesystem::path& path);

/// COCO's results format: x, y and score for each joint, and 0, 0, 0 for a missing one.
[[nodiscard]] std::string to_coco_results(const ImagePoses& predictions);

}  // namespace kinfant
