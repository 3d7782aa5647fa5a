#include "tracking/accuracy.h"

#include <gtest/gtest.h>

namespace kinfant {
namespace {

const Skeleton kSkeleton({"left_shoulder", "right_shoulder", "left_hip", "right_hip",
                          "left_wrist"});

TEST(Accuracy, CountsAJointThatWasNotFoundAsAMissAndSkipsUnlabelledOnes) {
  const Keypoint none;
  const ImagePoses labels = {
      kSkeleton,
      {{.keypoints = {{30, 0, 1}, {-30, 0, 1}, {20, 100, 1}, {-20, 100, 1}, none}},
       {.keypoints = {{30, 0, 1}, none, none, none, none}}}};
  // The errors are 0.1, 0.19, 0.21 and infinite.
  const ImagePoses found = {
      kSkeleton,
      {{.keypoints = {{40, 0, 0.9}, {-30, 19, 0.1}, {41, 100, 0.9}, none, {0, 0, 0.9}}},
       labels.poses[1]}};

  const Accuracy accuracy = accuracy_of(found, labels);
  EXPECT_EQ(accuracy.joints, 4);
  EXPECT_EQ(accuracy.poses_skipped, 1);
  EXPECT_EQ(accuracy.pck, 0.5);
  EXPECT_NEAR(accuracy.median_error, 0.2, 1e-12);
  EXPECT_EQ(accuracy.confident_share, 0.5);
  EXPECT_EQ(accuracy.confident_pck, 0.5);
}

}  // namespace
}  // namespace kinfant
