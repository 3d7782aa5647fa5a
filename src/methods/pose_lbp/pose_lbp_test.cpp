#include <gmock/gmock.h>

#include <numeric>
#include <random>
#include <set>

#include "methods/pose_lbp/descriptor.h"
#include "methods/test_support.h"
#include "numeric/grouped_folds.h"
#include "support/puppet.h"

namespace kinfant::methods {
namespace {

using enum Joint;
using testing::DoubleNear;
using testing::Pointwise;

const Inputs kCoco = offered_by(Skeleton::coco17(), false);

/// A symmetric pose with a shoulder width of 1.
PoseTrack held_pose(int frame_count, double rate_hz = 20) {
  const std::vector<std::pair<Joint, Point>> left = {
      {kNose, {0, -0.7}},        {kLeftEye, {0.15, -0.85}}, {kLeftEar, {0.35, -0.75}},
      {kLeftShoulder, {0.5, 0}}, {kLeftElbow, {0.9, 0.4}},  {kLeftWrist, {1.1, -0.1}},
      {kLeftHip, {0.35, 1.5}},   {kLeftKnee, {0.7, 2.1}},   {kLeftAnkle, {0.45, 2.8}}};
  PoseTrack track = PoseTrack::at_rate(Skeleton::coco17(), frame_count, rate_hz);
  for (int frame = 0; frame < frame_count; ++frame) {
    for (const auto& [joint, point] : left) {
      track.at(frame, joint) = keypoint_at(point, 1);
      track.at(frame, opposite(joint)) = keypoint_at({-point.x, point.y}, 1);
    }
  }
  return track;
}

/// First-order autoregressive noise on every coordinate.
PoseTrack wandering_pose(int frame_count, std::mt19937& random, double innovation = 0.03) {
  std::normal_distribution normal(0.0, innovation);
  PoseTrack track = held_pose(frame_count);
  for (int joint = 0; joint < 17; ++joint) {
    Point offset{0, 0};
    for (int frame = 0; frame < frame_count; ++frame) {
      offset = 0.95 * offset + Point{normal(random), normal(random)};
      track.at(frame, joint) = keypoint_at(track.at(frame, joint).position() + offset, 1);
    }
  }
  return track;
}

std::vector<double> describe(const PoseTrack& track, int first = 0) {
  return pose_lbp_features(track, {first, first + 80}, lbp_graph(kCoco.joints));
}

std::vector<double> features_of_held_pose() {
  std::vector<double> features(289);
  for (const int i :
       {1, 17, 33, 49, 65, 81, 97, 113, 129, 144, 160, 177, 193, 209, 225, 240, 256}) {
    features[i] = 1;
  }
  return features;
}

ReadyMethod pose_lbp(const std::vector<std::string>& settings = {}) {
  return ready_method("pose-lbp", settings);
}

Features extract_lbp(const PoseTrack& track, const std::vector<std::string>& settings = {}) {
  return whole_features(pose_lbp(settings), track);
}

TEST(PoseLbp, AHeldPoseHasOneCodeForEachJoint) {
  EXPECT_EQ(describe(held_pose(80)), features_of_held_pose());
}

TEST(PoseLbp, AWavingWristChangesItsOwnAndItsElbowsCodesAtAnyScale) {
  PoseTrack track = held_pose(80);
  for (int t = 0; t < 80; ++t) {
    track.at(t, kLeftWrist).x += 0.2 * std::sin(2 * std::numbers::pi * (t + 0.25) / 20);
  }
  std::vector<double> expected = features_of_held_pose();
  expected[113] = expected[144] = 0.55;
  expected[115] = expected[145] = 0.45;
  expected[281] = 71.0 / 79;

  EXPECT_THAT(describe(track), Pointwise(DoubleNear(1e-12), expected));
  const auto enlarge = [](Point p, double) { return 137 * p + Point{31, -8}; };
  EXPECT_THAT(describe(warped(track, kAlways, enlarge)), Pointwise(DoubleNear(1e-12), expected));
}

// Of 1,343 steps, 403 lie above the value at place 0.7 x 1343 + 0.5.
TEST(PoseLbp, ThreeTenthsOfAllStepsCountAsMotionAndOnly100BinsCanFill) {
  std::mt19937 random(1);
  std::set<int> filled;
  for (int trial = 0; trial < 100; ++trial) {
    const std::vector<double> features = describe(wandering_pose(80, random, 1));
    ASSERT_NEAR(79 * std::accumulate(features.begin() + 272, features.end(), 0.0), 403, 1e-9);
    for (int i = 0; i < 272; ++i) {
      if (features[i] > 0) {
        filled.insert(i);
      }
    }
  }
  EXPECT_EQ(filled.size(), 100);
}

TEST(PoseLbp, AMissingJointLiesBetweenTheShoulders) {
  PoseTrack centred = held_pose(80);
  centred.at(40, kLeftAnkle) = {0, 0, 1};

  EXPECT_EQ(describe(without(held_pose(80), {kLeftAnkle}, {1.99, 2.01})), describe(centred));
}

TEST(PoseLbp, TwentySecondsGive33WindowsOr5) {
  for (const int rate_hz : {20, 25, 30, 60}) {
    const PoseTrack track = held_pose(20 * rate_hz, rate_hz);
    const Features features = extract_lbp(track);
    EXPECT_EQ(features.values.rows(), 33) << rate_hz;
    EXPECT_NEAR(features.windows.back().start_s, 16, 1e-9);
    EXPECT_NEAR(features.windows.back().end_s, 20, 1e-9);
    EXPECT_EQ(extract_lbp(track, {"hop_s=3.5"}).values.rows(), 5);
  }
}

// Four of twelve joints are missing for 4 s, which is over a fifth in windows with over 2.4 s of
// it.
TEST(PoseLbp, LeavesOutWindowsWithAFifthOfTheLimbJointsMissing) {
  const PoseTrack track =
      without(held_pose(400), {kLeftKnee, kRightKnee, kLeftAnkle, kRightAnkle}, {7.99, 11.99});

  EXPECT_EQ(extract_lbp(track).values.rows(), 33 - 7);
  EXPECT_EQ(extract_lbp(track, {"max_missing_share=1"}).values.rows(), 33);
}

TEST(PoseLbp, HasThePapersSizesAndVariants) {
  const PoseTrack track = held_pose(80);
  EXPECT_EQ(extract_lbp(track).values.columns, 289);
  EXPECT_EQ(extract_lbp(track, {"lbp_features=histograms"}).values.columns, 272);
  EXPECT_EQ(extract_lbp(track, {"lbp_features=motion"}).values.columns, 17);
  EXPECT_EQ(pose_lbp().method->feature_infos()[281].name, "left_wrist_motion_ratio");

  const Features features = extract_lbp(track);
  const std::vector<Example> examples = {{&features, 0, 0, 0}, {&features, 1, 1, 1}};
  const auto subspaces = [&](const std::vector<std::string>& settings) {
    return pose_lbp(settings).method->fit(examples, {}).all().at("subspaces").shape;
  };
  EXPECT_THAT(subspaces({}), testing::ElementsAre(200, 145));
  EXPECT_THAT(subspaces({"learners=100"}), testing::ElementsAre(100, 145));
  EXPECT_THAT(subspaces({"classifier=knn"}), testing::ElementsAre(1, 289));
}

TEST(PoseLbp, SaysThatItNeedsTheLimbJoints) {
  const PoseTrack track = PoseTrack::at_rate(Skeleton({"head", "trunk"}), 100, 20);
  const ReadyMethod ready = ready_method("pose-lbp", {}, track.skeleton());

  EXPECT_THAT(extract_features(ready, {track, track}).why_empty, testing::HasSubstr("left wrist"));
}

/// Of one nearest neighbour in ten folds, on 100 clips of 20 s with five labels that mean nothing.
double accuracy_on_random_labels(const std::vector<Features>& windows, int stride, bool by_clip) {
  constexpr int kWindowsPerClip = 33;
  std::vector<Example> examples;
  std::vector<int> labels;
  std::vector<int> groups;
  for (int i = 0; i < std::ssize(windows); ++i) {
    const int clip = i / kWindowsPerClip;
    if (i % kWindowsPerClip % stride == 0) {
      examples.push_back(
          {&windows[i], labels.emplace_back(clip % 5), i, groups.emplace_back(by_clip ? clip : i)});
    }
  }
  const std::vector<int> folds = numeric::grouped_folds(labels, groups, 10, 1);
  const ReadyMethod ready = pose_lbp({"classifier=knn"});
  double right = 0;
  for (int fold = 0; fold < 10; ++fold) {
    std::vector<Example> training;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      if (folds[i] != fold) {
        training.push_back(examples[i]);
      }
    }
    const NamedArrays arrays = ready.method->fit(training, {.class_count = 5});
    const auto predictor = ready.method->load(arrays, 5);
    for (std::size_t i = 0; i < examples.size(); ++i) {
      if (folds[i] == fold) {
        right += predictor->predict(*examples[i].features, {}).class_scores[labels[i]];
      }
    }
  }
  return right / std::ssize(examples);
}

TEST(PoseLbp, ThePapersFoldsGive99PercentOnRandomLabelsAndFoldsByClipGiveChance) {
  std::mt19937 random(1);
  std::vector<Features> windows;
  for (int clip = 0; clip < 100; ++clip) {
    const PoseTrack track = wandering_pose(400, random);
    for (int first = 0; first <= 320; first += 10) {
      windows.push_back({.values = {289}});
      windows.back().values.append(describe(track, first));
    }
  }

  EXPECT_NEAR(accuracy_on_random_labels(windows, 1, false), 0.99, 0.008);
  EXPECT_NEAR(accuracy_on_random_labels(windows, 1, true), 0.2, 0.04);
  EXPECT_NEAR(accuracy_on_random_labels(windows, 7, false), 0.2, 0.06);
  EXPECT_NEAR(accuracy_on_random_labels(windows, 7, true), 0.2, 0.06);
}

}  // namespace
}  // namespace kinfant::methods
