#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/image_poses.h"

namespace kinfant::formats {

/// The joint that each keypoint of a category is, if it is one.
using CategoryJoints = std::vector<std::optional<Joint>>;

struct CocoAnnotations {
  ImagePoses labels;  // In the joints that any of their categories names.
  std::map<std::int64_t, CategoryJoints> categories;  // By the poses' `category_id`.
};

/// Reads COCO keypoint annotations: one pose for each annotation that labels a joint, crowds left
/// out. Joints that are labelled as hidden count as labelled. `joint_names` is as for a pose file.
/// Throws InputError, naming the image.
[[nodiscard]] CocoAnnotations read_coco_keypoints(
    const std::filesystem::path& path, const std::map<std::string, std::string>& joint_names = {});

/// COCO's results format: x, y and score for each joint, and 0, 0, 0 for a missing one. A pose of
/// one of `categories` is written in that category's keypoints.
[[nodiscard]] std::string to_coco_results(
    const ImagePoses& predictions, const std::map<std::int64_t, CategoryJoints>& categories = {});

}  // namespace kinfant::formats
