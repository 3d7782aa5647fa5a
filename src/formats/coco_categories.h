#pragma once

#include <nlohmann/json_fwd.hpp>
#include <set>

#include "formats/coco_keypoints.h"

namespace kinfant::formats {

/// For a category or an annotation that gives none.
inline constexpr std::int64_t kDefaultCategoryId = 1;

/// The "categories" of a file of COCO annotations, which say what each keypoint is.
class CocoCategories {
 public:
  /// `chosen` holds for each category that has all its points. Throws InputError, starting with
  /// `file_name`, if none has, or if keypoints are named and none is a joint.
  CocoCategories(const nlohmann::json& categories, const std::map<std::string, std::string>& chosen,
                 const std::string& file_name);

  /// COCO's own 17 if no category names its keypoints; null if others do and this one does not.
  [[nodiscard]] const CategoryJoints* find(std::int64_t id) const;

 private:
  std::set<std::int64_t> listed_;
  std::map<std::int64_t, CategoryJoints> named_;
  CategoryJoints default_;  // For an id that is not listed; empty if that is ambiguous.
};

[[nodiscard]] bool names_a_joint(const CategoryJoints& joints);

}  // namespace kinfant::formats
