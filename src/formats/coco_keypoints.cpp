#include "formats/coco_keypoints.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "core/error.h"
#include "formats/poses/joint_names.h"
#include "formats/poses/json_records.h"
#include "formats/table.h"
#include "formats/text.h"
#include "system/input_file.h"

namespace kinfant::formats {
namespace {

using nlohmann::json;

/// For a category or an annotation that gives none.
constexpr std::int64_t kDefaultCategoryId = 1;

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

constexpr std::uintmax_t kMaxAnnotationBytes = 256 << 20;

/// A pass of its own that keeps nothing: with a callback, the parser searches a list once for each
/// object that it adds to it.
void require_shallow(std::string_view content, const std::string& name) {
  std::ignore = json::parse(content, [&](int depth, json::parse_event_t event, json& /*value*/) {
    using enum json::parse_event_t;
    if (event == object_start || event == array_start) {
      require_json_depth(depth + 1, name);
    }
    return false;
  });
}

json parse(const std::filesystem::path& path) {
  const std::string content = system::read_file(path, kMaxAnnotationBytes);
  require_shallow(content, path.string());
  return json::parse(content);
}

/// One for each `Joint`.
std::vector<Keypoint> labels_of(const json& triplets, const CategoryJoints& joints,
                                const std::string& where) {
  if (triplets.size() != 3 * joints.size()) {
    throw input_error("{}: an annotation has {} keypoint values, but {} joints need {}.", where,
                      triplets.size(), joints.size(), 3 * joints.size());
  }
  std::vector<Keypoint> labels(kJointCount);
  for (std::size_t point = 0; point < joints.size(); ++point) {
    const std::optional<Joint> joint = joints[point];
    if (joint && triplets.at(3 * point + 2).get<double>() > 0) {
      labels[static_cast<int>(*joint)] = {
          .x = triplets.at(3 * point),
          .y = triplets.at(3 * point + 1),
          .confidence = triplets.at(3 * point + 2) == 1 ? kUnseenLabel : 1};
    }
  }
  return labels;
}

/// Of an entry under "images". Some tools write 0 or null for a side that they do not know.
int side_of(const json& image, const char* name) {
  const json side = image.value(name, json());
  return side.is_number() ? static_cast<int>(std::clamp(std::round(side.get<double>()), 0.0, 1e6))
                          : 0;
}

/// Of poses with a place for each `Joint`, keeps the joints that the categories name.
ImagePoses in_named_joints(std::vector<ImagePose> poses,
                           const std::map<std::int64_t, CategoryJoints>& categories) {
  std::set<std::optional<Joint>> named;
  for (const auto& [id, joints] : categories) {
    named.insert(joints.begin(), joints.end());
  }
  std::vector<std::string> names;
  std::vector<int> kept;
  for (int index = 0; index < kJointCount; ++index) {
    if (named.contains(static_cast<Joint>(index)) || poses.empty()) {
      names.emplace_back(joint_name(static_cast<Joint>(index)));
      kept.push_back(index);
    }
  }
  for (ImagePose& pose : poses) {
    const std::vector<Keypoint> all = std::exchange(pose.keypoints, {});
    for (const int index : kept) {
      pose.keypoints.push_back(all[index]);
    }
  }
  return {Skeleton(std::move(names)), std::move(poses)};
}

/// As `labels_of`, but none for a category that names no joint. `joints` is null for one that names
/// no keypoints, which may then label none.
std::vector<Keypoint> labels_in_category(const json& triplets, const CategoryJoints* joints,
                                         std::int64_t category_id, const std::string& where) {
  if (joints != nullptr) {
    return names_a_joint(*joints) ? labels_of(triplets, *joints, where) : std::vector<Keypoint>();
  }
  if (std::count(triplets.begin(), triplets.end(), 0) < std::ssize(triplets)) {
    throw input_error(
        "{}: an annotation is of category {}, whose keypoints are not named under \"categories\".",
        where, category_id);
  }
  return {};
}

CocoAnnotations annotations_in(const json& file,
                               const std::map<std::string, std::string>& joint_names,
                               const std::string& name) {
  std::map<std::int64_t, const json*> images;
  for (const json& image : file.at("images")) {
    images[image.at("id")] = &image;
  }
  const CocoCategories categories(file.value("categories", json::array()), joint_names, name);
  std::vector<ImagePose> poses;
  std::map<std::int64_t, CategoryJoints> used;
  for (const json& annotation : file.at("annotations")) {
    if (!annotation.contains("keypoints") || annotation.value("iscrowd", 0) != 0) {
      continue;
    }
    ImagePose pose{.image_id = annotation.at("image_id"),
                   .category_id = annotation.value("category_id", kDefaultCategoryId)};
    if (!images.contains(pose.image_id)) {
      throw input_error("{}: an annotation is of image {}, which is not listed under \"images\".",
                        name, pose.image_id);
    }
    const json& image = *images[pose.image_id];
    pose.file_name = image.at("file_name");
    pose.width = side_of(image, "width");
    pose.height = side_of(image, "height");
    if (const json source = image.value("image_source", json()); source.is_string()) {
      pose.source = source;
    }
    const CategoryJoints* joints = categories.find(pose.category_id);
    pose.keypoints = labels_in_category(annotation["keypoints"], joints, pose.category_id,
                                        fmt::format("{}: {}", name, excerpt(pose.file_name)));
    if (std::ranges::any_of(pose.keypoints, &Keypoint::present)) {
      used.try_emplace(pose.category_id, *joints);
      poses.push_back(std::move(pose));
    }
  }
  ImagePoses labels = in_named_joints(std::move(poses), used);
  return {std::move(labels), std::move(used)};
}

std::vector<Keypoint> in_category(const ImagePose& pose, const Skeleton& skeleton,
                                  const CategoryJoints& joints) {
  std::vector<Keypoint> keypoints(joints.size());
  std::ranges::transform(joints, keypoints.begin(), [&](std::optional<Joint> joint) {
    return joint ? pose.keypoints[skeleton.index(*joint)] : Keypoint{};
  });
  return keypoints;
}

}  // namespace

CocoAnnotations read_coco_keypoints(const std::filesystem::path& path,
                                    const std::map<std::string, std::string>& joint_names) {
  try {
    return annotations_in(parse(path), joint_names, path.string());
  } catch (const json::exception& error) {
    throw input_error(
        "{}: is not a file of COCO keypoint annotations, with \"images\" and \"annotations\": {}",
        path.string(), error.what());
  }
}

std::string to_coco_results(const ImagePoses& predictions,
                            const std::map<std::int64_t, CategoryJoints>& categories) {
  json results = json::array();
  for (const ImagePose& pose : predictions.poses) {
    const auto category = categories.find(pose.category_id);
    const std::vector<Keypoint> keypoints =
        category == categories.end() ? pose.keypoints
                                     : in_category(pose, predictions.skeleton, category->second);
    json triplets = json::array();
    double score = 0;
    for (const Keypoint& keypoint : keypoints) {
      const Keypoint written = keypoint.present() ? keypoint : Keypoint{0, 0, 0};
      triplets.insert(triplets.end(), {written.x, written.y, written.confidence});
      score += written.confidence / keypoints.size();
    }
    results.push_back({{"image_id", pose.image_id},
                       {"category_id", pose.category_id},
                       {"keypoints", std::move(triplets)},
                       {"score", score}});
  }
  return results.dump() + "\n";
}

}  // namespace kinfant::formats
