#include "tracking/network/visible_joints.h"

#include <gtest/gtest.h>

namespace kinfant {
namespace {

using enum Joint;

Pose visible(const std::vector<std::pair<Joint, Keypoint>>& joints) {
  Pose pose;
  for (const auto& [joint, keypoint] : joints) {
    pose[joint] = keypoint;
  }
  return visible_joints(pose, {400, 400}, 100);
}

TEST(VisibleJoints, DropsALegThatIsFoldedAgainstTheEdge) {
  const Pose pose = visible({{kLeftKnee, {200, 380, 0.7}},
                             {kLeftAnkle, {200, 390, 0.4}},
                             {kRightKnee, {150, 300, 0.4}},
                             {kRightAnkle, {150, 388, 0.7}}});
  EXPECT_FALSE(pose[kLeftKnee].present());
  EXPECT_FALSE(pose[kLeftAnkle].present());
  EXPECT_TRUE(pose[kRightKnee].present());
  EXPECT_TRUE(pose[kRightAnkle].present());
}

TEST(VisibleJoints, DropsAWeakJointOnItsTwinButKeepsHandsThatTouch) {
  const Pose pose = visible({{kLeftAnkle, {200, 300, 0.35}},
                             {kRightAnkle, {203, 300, 0.6}},
                             {kLeftWrist, {200, 100, 0.7}},
                             {kRightWrist, {205, 100, 0.7}}});
  EXPECT_FALSE(pose[kLeftAnkle].present());
  EXPECT_TRUE(pose[kRightAnkle].present());
  EXPECT_TRUE(pose[kLeftWrist].present());
  EXPECT_TRUE(pose[kRightWrist].present());
}

}  // namespace
}  // namespace kinfant
