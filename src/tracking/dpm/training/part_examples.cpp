#include "tracking/dpm/training/part_examples.h"

#include <fmt/format.h>

#include <algorithm>

#include "tracking/dpm/cell_grid.h"

namespace kinfant::tracking {
namespace {

using enum Joint;

constexpr double kMinLabelledTrunkPx = 16;
constexpr int kMinLimbLabels = 10;

// In trunks. They leave room for a trunk that is seen at a slant.
constexpr double kMaxBone = 1.5;
constexpr double kMaxOffPicture = 0.5;

std::optional<std::string> misplaced_joint(const Pose& labels, cv::Size picture, double trunk_px) {
  const double slack_px = kMaxOffPicture * trunk_px;
  const cv::Rect2d near(-slack_px, -slack_px, picture.width + 2 * slack_px,
                        picture.height + 2 * slack_px);
  for (int joint = 0; joint < kJointCount; ++joint) {
    const Keypoint& label = labels[joint];
    if (label.present() && !near.contains(cv::Point2d(label.x, label.y))) {
      return fmt::format("{} at {:g},{:g} is far outside the picture of {} by {} pixels",
                         joint_name(static_cast<Joint>(joint)), label.x, label.y, picture.width,
                         picture.height);
    }
  }
  std::vector<std::pair<Joint, Joint>> bones = {{kLeftShoulder, kRightShoulder},
                                                {kLeftHip, kRightHip}};
  for (const Joint on_head : {kNeck, kHead, kNose, kLeftEar, kRightEar}) {
    bones.emplace_back(kLeftShoulder, on_head);
  }
  for (const Limb& limb : kLimbs) {
    bones.insert(bones.end(), {{limb.proximal, limb.middle}, {limb.middle, limb.distal}});
  }
  for (const auto& [from, to] : bones) {
    const double length = distance(labels[from].position(), labels[to].position()) / trunk_px;
    if (length > kMaxBone) {
      return fmt::format("{} lies {:.1f} trunk lengths from {}", joint_name(to), length,
                         joint_name(from));
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> label_problem(const Pose& labels, cv::Size picture) {
  const Spine spine = spine_of(labels);
  if (!spine.present()) {
    return "a shoulder or a hip is not labelled";
  }
  if (std::ranges::count_if(kLimbJoints, [&](Joint joint) { return labels[joint].present(); }) <
      kMinLimbLabels) {
    return "more than two of the elbows, wrists, knees and ankles are not labelled";
  }
  if (spine.length() < kMinLabelledTrunkPx) {
    return fmt::format("the trunk is {:.1f} pixels long, and {} are needed", spine.length(),
                       kMinLabelledTrunkPx);
  }
  if (std::optional<std::string> problem = misplaced_joint(labels, picture, spine.length())) {
    return problem;
  }
  for (const Joint left : {kLeftShoulder, kLeftHip}) {
    if (cross(spine.up(), labels[left].position() - labels[opposite(left)].position()) <= 0) {
      return fmt::format("{} is on the right of an infant who lies on the back", joint_name(left));
    }
  }
  return std::nullopt;
}

PartExample infant_example(const video::Picture& picture, Pose labels, int group) {
  if (!labels[kNeck].present()) {
    labels[kNeck] = keypoint_at(spine_of(labels).shoulders, 1);
  }
  const CloseUp near = close_up(picture, labels);
  return {near.picture, near.pose, group};
}

PartExample background_example(const video::Picture& picture, const Pose& labels) {
  constexpr double kMargin = 3;
  constexpr double kTrunkPx = 48;
  const CloseUp near = close_up(picture, labels, kMargin, kTrunkPx);
  return {near.picture, near.pose};
}

PartExample empty_example(const video::Picture& picture) {
  constexpr double kLongSidePx = 400;
  const cv::Size full = picture.size();
  const double step = std::max(1.0, std::max(full.width, full.height) / kLongSidePx);
  const cv::Size size(cvCeil(full.width / step), cvCeil(full.height / step));
  return {video::Picture::from_rgb(picture.rgb({{step, 0, 0, 0, step, 0}, size})), Pose{}};
}

}  // namespace kinfant::tracking
