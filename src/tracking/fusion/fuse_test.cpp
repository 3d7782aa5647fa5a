#include "tracking/fusion/fuse.h"

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "tracking/fusion/fuse_joint.h"

namespace kinfant {
namespace {

constexpr double kTrunkPx = 100;
constexpr double kRateHz = 30;

/// Exact steps along `truth`, and on every sixth frame an anchor with noise of 3% of the trunk.
std::vector<JointSample> observe(const std::function<Point(double)>& truth, int frames) {
  std::mt19937 random(1);
  std::normal_distribution noise(0.0, 3.0);
  std::vector<JointSample> samples(frames);
  for (int i = 0; i < frames; ++i) {
    const double time_s = i / kRateHz;
    samples[i] = {.time_s = time_s,
                  .trunk_px = kTrunkPx,
                  .step = {truth(time_s) - truth(time_s - 1 / kRateHz), 1e-4}};
    if (i % 6 == 0) {
      samples[i].anchor = keypoint_at(truth(time_s) + Point{noise(random), noise(random)}, 0.8);
    }
  }
  return samples;
}

Point fidget(double time_s) { return {2 * std::sin(2 * std::numbers::pi * 4 * time_s), 0}; }

double worst_error(const std::vector<Keypoint>& path) {
  double worst = 0;
  for (int i = 0; i < std::ssize(path); ++i) {
    EXPECT_TRUE(path[i].present()) << "frame " << i;
    worst = std::max(worst, distance(path[i].position(), fidget(i / kRateHz)));
  }
  return worst;
}

TEST(FuseJoint, ResolvesAMovementSmallerThanTheAnchorsNoise) {
  // The mean of 100 anchors is good to 0.3 px along each axis.
  EXPECT_LT(worst_error(fuse_joint(observe(fidget, 600))), 0.9);
}

TEST(FuseJoint, RejectsAnchorsOnTheWrongLimb) {
  std::vector<JointSample> samples = observe(fidget, 600);
  for (const int frame : {120, 126, 132, 300}) {
    samples[frame].anchor.x += 80;
  }
  EXPECT_LT(worst_error(fuse_joint(samples)), 0.9);
}

TEST(FuseJoint, TakesOutTheFlowsDrift) {
  std::vector<JointSample> samples = observe(fidget, 600);
  for (JointSample& sample : samples) {
    sample.step = {sample.step.shift + Point{0, 0.1}, 0.25};  // 60 px in all.
  }
  EXPECT_LT(worst_error(fuse_joint(samples)), 5);
}

TEST(FuseJoint, LeavesMissingWhatNeitherSourceSees) {
  std::vector<JointSample> samples = observe(fidget, 120);
  for (int frame = 61; frame <= 66; ++frame) {
    samples[frame].step = {};
  }
  const std::vector<Keypoint> path = fuse_joint(samples);
  for (int frame = 55; frame < 70; ++frame) {
    EXPECT_EQ(path[frame].present(), frame <= 60 || frame >= 66) << frame;
  }
}

TEST(FuseJoint, DoesNotBelieveTheFlowAloneForLong) {
  std::vector<JointSample> samples = observe(fidget, 300);
  for (int frame = 61; frame < 240; ++frame) {
    samples[frame].anchor = {};
  }
  const std::vector<Keypoint> path = fuse_joint(samples);
  EXPECT_TRUE(path[65].present());
  EXPECT_FALSE(path[90].present());
  EXPECT_FALSE(path[210].present());
}

TEST(Fuse, DropsAWristThatWouldDoubleTheForearm) {
  Observations observations;
  for (int frame = 0; frame < 50; ++frame) {
    Pose anchors;
    anchors[Joint::kLeftElbow] = {0, 0, 0.9};
    anchors[Joint::kLeftWrist] = {frame < 44 ? 45.0 : 95.0, 0, 0.9};
    observations.emplace_back(frame / kRateHz, kTrunkPx).set_anchors(anchors);
  }
  const std::vector<Pose> poses = fuse(observations);
  EXPECT_NEAR(poses[20][Joint::kLeftWrist].x, 45, 1e-6);
  EXPECT_FALSE(poses[47][Joint::kLeftWrist].present());
  EXPECT_TRUE(poses[47][Joint::kLeftElbow].present());
}

}  // namespace
}  // namespace kinfant
