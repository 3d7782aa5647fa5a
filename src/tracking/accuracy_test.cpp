#include "tracking/accuracy.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/body_segments.h"

namespace kinfant::tracking {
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
  EXPECT_EQ(accuracy.overall.labelled, 4);
  EXPECT_EQ(accuracy.poses_skipped, 1);
  EXPECT_EQ(accuracy.overall.pck, 0.5);
  EXPECT_NEAR(accuracy.median_error, 0.2, 1e-12);
  EXPECT_EQ(accuracy.confident_share, 0.5);
  EXPECT_EQ(accuracy.confident_pck, 0.5);
}

using enum Joint;

/// A trunk of 100 pixels, upper arms straight out, and right angles at the elbows and knees.
PoseTrack square_infant(int frames) {
  PoseTrack track = PoseTrack::at_rate(Skeleton::coco17(), frames, 10);
  const std::vector<std::pair<Joint, Point>> left = {
      {kLeftEar, {20, -40}},   {kLeftShoulder, {30, 0}}, {kLeftElbow, {70, 0}},
      {kLeftWrist, {70, -40}}, {kLeftHip, {20, 100}},    {kLeftKnee, {60, 100}},
      {kLeftAnkle, {60, 140}}};
  for (int frame = 0; frame < frames; ++frame) {
    for (const auto& [joint, point] : left) {
      track.at(frame, joint) = {point.x, point.y, 1};
      track.at(frame, opposite(joint)) = {-point.x, point.y, 1};
    }
  }
  return track;
}

const JointError& error_of(const Accuracy& accuracy, std::string_view name) {
  return *std::ranges::find(accuracy.by_joint, name, &JointError::name);
}

const AngleError& angle_of(const Accuracy& accuracy, std::string_view name) {
  const auto name_of = [](const AngleComparison& angle) { return angle.error.name; };
  return std::ranges::find(accuracy.angles, name, name_of)->error;
}

/// The left wrist is right, 40 pixels out, 5 pixels out along the forearm, and not found.
PoseTrack with_a_wandering_wrist() {
  PoseTrack found = square_infant(4);
  found.at(1, kLeftWrist).x += 40;
  found.at(2, kLeftWrist).y -= 5;
  found.at(3, kLeftWrist) = {};
  return found;
}

TEST(Accuracy, AMeanIsOverTheJointsFoundAndComesWithItsCoverage) {
  const Accuracy accuracy =
      accuracy_of(with_a_wandering_wrist(), square_infant(4), {.trunk_mm = 200});
  const JointError& wrist = error_of(accuracy, "left_wrist");
  EXPECT_NEAR(wrist.mean_px, 15, 1e-9);
  EXPECT_NEAR(wrist.mean_trunks, 0.15, 1e-9);
  EXPECT_NEAR(wrist.mean_mm, 30, 1e-9);
  EXPECT_EQ(wrist.coverage, 0.75);
  EXPECT_EQ(wrist.pck, 0.5);
  EXPECT_NEAR(accuracy.overall.mean_px, 45.0 / 47, 1e-9);
  EXPECT_DOUBLE_EQ(accuracy.overall.coverage, 47.0 / 48);
  EXPECT_EQ(accuracy.by_other_joint.size(), 2);
}

TEST(Accuracy, GivesMillimetresOnlyWithAScale) {
  const Accuracy plain = accuracy_of(with_a_wandering_wrist(), square_infant(4));
  EXPECT_TRUE(std::isnan(plain.overall.mean_mm));
  EXPECT_TRUE(plain.within_mm.empty());
  const Accuracy scaled = accuracy_of(with_a_wandering_wrist(), square_infant(4), {.mm_per_px = 3});
  EXPECT_NEAR(error_of(scaled, "left_wrist").mean_mm, 45, 1e-9);
}

TEST(Accuracy, TheWorstJointDecidesAFrameAndOneNotFoundFailsItAtEveryLimit) {
  const Accuracy accuracy =
      accuracy_of(with_a_wandering_wrist(), square_infant(4), {.mm_per_px = 2});
  const auto poses_within = [](const std::vector<SharesWithin>& curve, double limit) {
    return std::ranges::find(curve, limit, &SharesWithin::limit)->poses;
  };
  EXPECT_EQ(poses_within(accuracy.within_trunks, 0.04), 0.25);
  EXPECT_EQ(poses_within(accuracy.within_trunks, kPckThreshold), 0.5);
  EXPECT_EQ(poses_within(accuracy.within_trunks, 0.5), 0.75);
  EXPECT_EQ(poses_within(accuracy.within_mm, 50), 0.5);
  EXPECT_EQ(poses_within(accuracy.within_mm, 80), 0.75);
  EXPECT_DOUBLE_EQ(accuracy.within_trunks.back().joints, 47.0 / 48);
}

TEST(Accuracy, AnAngleThatTheTrackerLeavesUndefinedIsAMiss) {
  PoseTrack found = with_a_wandering_wrist();
  found.at(0, kRightAnkle) = found.at(0, kRightKnee);
  const Accuracy accuracy = accuracy_of(found, square_infant(4));
  // The elbow opens from 90 to 135 degrees in one of three frames.
  EXPECT_NEAR(angle_of(accuracy, "left_elbow").mean_deg, 15, 1e-9);
  EXPECT_EQ(angle_of(accuracy, "left_elbow").coverage, 0.75);
  EXPECT_EQ(angle_of(accuracy, "left_elbow").share_right, 0.5);
  EXPECT_EQ(angle_of(accuracy, "right_knee").coverage, 0.75);
  EXPECT_NEAR(accuracy.all_angles.mean_deg, 45.0 / 22, 1e-9);
}

TEST(Accuracy, TheShoulderAngleStartsFromTheNeckOnlyIfBothHaveOne) {
  const Skeleton skeleton(
      {"neck", "left_shoulder", "right_shoulder", "left_elbow", "left_hip", "right_hip"});
  const ImagePoses labels = {
      skeleton,
      {{.keypoints = {
            {0, -30, 1}, {30, 0, 1}, {-30, 0, 1}, {70, 0, 1}, {20, 100, 1}, {-20, 100, 1}}}}};
  ImagePoses neckless = labels;
  neckless.poses[0].keypoints[0] = {};
  EXPECT_NEAR(accuracy_of(labels, labels).angles[0].true_deg[0], 135, 1e-9);
  EXPECT_NEAR(accuracy_of(neckless, labels).angles[0].true_deg[0], 180, 1e-9);
  EXPECT_EQ(accuracy_of(neckless, labels).angles[0].error.mean_deg, 0);
}

TEST(Accuracy, BodyPartsAreComparedWithTheCentresOfTheTrueJoints) {
  PoseTrack found = PoseTrack::at_rate(segments_skeleton(), 1, 10);
  found.at(0, kTrunkSegment) = {3, 54, 1};        // Truly at 0, 50.
  found.at(0, kFirstLimbSegment) = {60, -10, 1};  // (shoulder + 2 elbow + wrist) / 4
  const Accuracy accuracy = accuracy_of(found, square_infant(1));
  EXPECT_NEAR(error_of(accuracy, "trunk").mean_px, 5, 1e-9);
  EXPECT_NEAR(error_of(accuracy, "left_arm").mean_px, 0, 1e-9);
  EXPECT_DOUBLE_EQ(accuracy.overall.pck, 2.0 / 6);
  EXPECT_TRUE(accuracy.angles.empty());
}

}  // namespace
}  // namespace kinfant::tracking
