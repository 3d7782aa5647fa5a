#include "formats/coco_categories.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/error.h"
#include "formats/poses/joint_names.h"
#include "formats/table.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

using Names = std::vector<std::string>;
using Chosen = std::map<std::string, std::string>;

bool has_all(const Names& names, const Chosen& chosen) {
  return std::ranges::all_of(std::views::keys(chosen), [&](const std::string& point) {
    return std::ranges::count(names, column_key(point), column_key) > 0;
  });
}

CategoryJoints joints_of(const Names& names, const Chosen& chosen, const std::string& file_name) {
  const Skeleton skeleton = match_joints(names, chosen, file_name).skeleton;
  CategoryJoints joints(names.size());
  std::ranges::transform(skeleton.names(), joints.begin(), joint_named);
  return joints;
}

}  // namespace

bool names_a_joint(const CategoryJoints& joints) {
  return std::ranges::any_of(joints, &std::optional<Joint>::has_value);
}

CocoCategories::CocoCategories(const nlohmann::json& categories, const Chosen& chosen,
                               const std::string& file_name) {
  const auto fit = [&](const Names& names) {
    return std::pair(has_all(names, chosen), names.size());
  };
  Names best_names;
  for (const nlohmann::json& category : categories) {
    const std::int64_t id = category.value("id", kDefaultCategoryId);
    listed_.insert(id);
    if (category.contains("keypoints") && !category["keypoints"].empty()) {
      const Names names = category["keypoints"];
      named_.try_emplace(id,
                         joints_of(names, has_all(names, chosen) ? chosen : Chosen(), file_name));
      if (fit(names) > fit(best_names)) {
        best_names = names;
      }
    }
  }
  if (named_.empty()) {
    default_ = joints_of(Skeleton::coco17().names(), chosen, file_name);
    return;
  }
  // Of the category that fits best, this names a chosen point that it lacks.
  const CategoryJoints best = joints_of(best_names, chosen, file_name);
  if (std::ranges::none_of(std::views::values(named_), names_a_joint)) {
    throw input_error(
        "{}: no keypoint has the name of a joint; the first is '{}'. Say which they are with "
        "`joint_names`, as in `joint_names` left_wrist=NAME.",
        file_name, excerpt(best_names.front()));
  }
  if (named_.size() == 1) {
    default_ = best;
  }
}

const CategoryJoints* CocoCategories::find(std::int64_t id) const {
  if (const auto found = named_.find(id); found != named_.end()) {
    return &found->second;
  }
  return named_.empty() || (!listed_.contains(id) && !default_.empty()) ? &default_ : nullptr;
}

}  // namespace kinfant::formats
