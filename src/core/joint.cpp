#include "kinfant/joint.h"

#include <algorithm>

namespace kinfant {
namespace {

constexpr std::array<std::string_view, kJointCount> kNames = {
    "nose",          "left_eye",       "right_eye",  "left_ear",    "right_ear",
    "left_shoulder", "right_shoulder", "left_elbow", "right_elbow", "left_wrist",
    "right_wrist",   "left_hip",       "right_hip",  "left_knee",   "right_knee",
    "left_ankle",    "right_ankle",    "neck",       "head"};

}  // namespace

std::string_view joint_name(Joint joint) { return kNames.at(static_cast<int>(joint)); }

std::optional<Joint> joint_named(std::string_view name) {
  const auto found = std::ranges::find(kNames, name);
  if (found == kNames.end()) {
    return std::nullopt;
  }
  return static_cast<Joint>(found - kNames.begin());
}

Joint opposite(Joint joint) {
  // Each left joint is listed just before its right one.
  const int index = static_cast<int>(joint);
  if (joint_name(joint).starts_with("left_")) {
    return static_cast<Joint>(index + 1);
  }
  if (joint_name(joint).starts_with("right_")) {
    return static_cast<Joint>(index - 1);
  }
  return joint;
}

}  // namespace kinfant
