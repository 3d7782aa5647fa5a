#include "kinfant/skeleton.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/error.h"

namespace kinfant {

Skeleton::Skeleton(std::vector<std::string> names) : names_(std::move(names)) {
  indices_.fill(-1);
  std::set<std::string_view> seen;
  for (int i = 0; i < size(); ++i) {
    if (names_[i].empty()) {
      throw input_error("Joint {} has no name. Give every joint a name.", i + 1);
    }
    if (!seen.insert(names_[i]).second) {
      throw input_error("Two joints are named '{}'. Give every joint its own name.", names_[i]);
    }
    if (const std::optional<Joint> joint = joint_named(names_[i])) {
      indices_[static_cast<int>(*joint)] = i;
    }
  }
}

Skeleton Skeleton::coco17() {
  std::vector<std::string> names;
  for (int i = 0; i <= static_cast<int>(Joint::kRightAnkle); ++i) {
    names.emplace_back(joint_name(static_cast<Joint>(i)));
  }
  return Skeleton(std::move(names));
}

std::optional<int> Skeleton::find(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) {
    return std::nullopt;
  }
  return static_cast<int>(found - names_.begin());
}

int Skeleton::index(Joint joint) const {
  if (!has(joint)) {
    throw std::out_of_range(fmt::format("The skeleton has no {}.", joint_name(joint)));
  }
  return indices_[static_cast<int>(joint)];
}

int Skeleton::opposite(int index) const {
  constexpr std::string_view kLeft = "left_";
  constexpr std::string_view kRight = "right_";
  const std::string& name = names_.at(index);
  if (name.starts_with(kLeft)) {
    return find(std::string(kRight) + name.substr(kLeft.size())).value_or(index);
  }
  if (name.starts_with(kRight)) {
    return find(std::string(kLeft) + name.substr(kRight.size())).value_or(index);
  }
  return index;
}

std::vector<std::pair<int, int>> Skeleton::bones() const {
  using enum Joint;
  std::vector<std::pair<Joint, Joint>> lines = {{kLeftShoulder, kRightShoulder},
                                                {kLeftHip, kRightHip},
                                                {kLeftShoulder, kLeftHip},
                                                {kRightShoulder, kRightHip},
                                                {kNose, kLeftEye},
                                                {kNose, kRightEye},
                                                {kLeftEye, kLeftEar},
                                                {kRightEye, kRightEar},
                                                {kNeck, has(kNose) ? kNose : kHead}};
  for (const Limb& limb : kLimbs) {
    lines.emplace_back(limb.proximal, limb.middle);
    lines.emplace_back(limb.middle, limb.distal);
  }
  std::vector<std::pair<int, int>> result;
  for (const auto& [from, to] : lines) {
    if (has(from) && has(to)) {
      result.emplace_back(index(from), index(to));
    }
  }
  return result;
}

}  // namespace kinfant
