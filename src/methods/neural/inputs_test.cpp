#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "methods/neural/clip_method.h"
#include "methods/neural/contrast.h"
#include "methods/neural/input_scaling.h"
#include "methods/neural/network_predictor.h"
#include "methods/neural/pose_runs.h"
#include "methods/test_support.h"
#include "support/errors.h"
#include "support/puppet.h"

namespace kinfant::methods {
namespace {

using enum Joint;

JointGraph openpose_graph() { return JointGraph(offered_by(Skeleton::coco17(), false)); }

TEST(JointGraph, NormalisesOpenPosesTreeSymmetrically) {
  const JointGraph graph = openpose_graph();
  const std::vector<float> adjacency = normalised_adjacency(graph);
  const auto at = [&](Joint a, Joint b) { return adjacency[graph.index(a) * 18 + graph.index(b)]; };

  EXPECT_EQ(at(kNeck, kNeck), 0.25);
  EXPECT_NEAR(at(kRightShoulder, kRightElbow), 0.288675, 1e-6);
  EXPECT_NEAR(at(kRightElbow, kRightWrist), 0.408248, 1e-6);
  EXPECT_NEAR(std::accumulate(adjacency.begin(), adjacency.end(), 0.0), 17.863081, 1e-5);
}

TEST(JointGraph, HasTheThreePartitionsOfStGcn) {
  const numeric::Matrix<float> partitions{18 * 18, st_gcn_partitions(openpose_graph())};
  for (int i = 0; const auto& [entries, sum] : {std::pair{18, 6.6667}, {25, 8.5833}, {9, 2.75}}) {
    const std::span partition = partitions.row(i++);
    EXPECT_EQ(18 * 18 - std::ranges::count(partition, 0), entries);
    EXPECT_NEAR(std::accumulate(partition.begin(), partition.end(), 0.0), sum, 1e-4);
  }
}

TEST(JointGraph, IsATreeWithWhateverJointsOfTheHeadThereAre) {
  const Settings with_head({head_setting()}, {{"head", "on"}});
  for (const std::vector<Joint>& head : {std::vector<Joint>{}, {kHead, kNeck}, {kNose, kHead}}) {
    const JointGraph graph(network_inputs(with_head, {.joints = head}));
    EXPECT_EQ(graph.size(), head.empty() ? 13 : 14);
    EXPECT_EQ(graph.edges.size(), graph.size() - 1);
  }
}

TEST(PoseRuns, CrossAShortGapInAStraightLineAndEndAtALongOneOrAtMany) {
  const auto sliding = [](Joint joint, double t) {
    return Point{joint == kLeftWrist ? t / 20 : 0, 0};
  };
  PoseTrack track = puppet(sliding, 16);
  for (const Stretch gap : {Stretch{0, 1}, {3, 3.4}, {6, 7}, {10, 10.4}, {10.6, 11}}) {
    track = without(track, {kLeftWrist}, {gap.start_s - 0.01, gap.end_s - 0.01});
  }
  const JointGraph graph = openpose_graph();
  const std::array usable = {Stretch{0, 14}, Stretch{15, 16}};

  const std::vector<PoseRun> runs = pose_runs({track, track, usable}, graph, 60);

  ASSERT_EQ(runs.size(), 3);
  for (int i = 0; const Stretch expected : {Stretch{1, 6}, {7, 10}, {11, 14}}) {
    const PoseRun& run = runs[i++];
    EXPECT_NEAR(run.start_s, expected.start_s, 0.05);
    EXPECT_NEAR(run.poses.rows(), 30 * expected.duration_s(), 2);
    for (int frame = 0; const Point point : run.path(graph.index(kLeftWrist))) {
      EXPECT_NEAR(point.x - rest_position(kLeftWrist).x, (run.start_s + frame++ / 30.0) / 20, 1e-6);
    }
  }
}

class NetworkInputs : public testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] static Features extract(const PoseTrack& track,
                                        const std::vector<std::string>& settings = {}) {
    const ReadyMethod ready = ready_method(GetParam(), settings);
    return extract_features(ready, {track, track, std::array{Stretch{0, 12}}});
  }

  PoseTrack whole = puppet(wriggling(), 12);
};

TEST_P(NetworkInputs, IgnoreTheHeadUnlessAskedAndThenNeedAllOfIt) {
  const PoseTrack turned = without(whole, {kLeftEye, kLeftEar}, {1, 12});

  EXPECT_EQ(extract(turned).values.values, extract(whole).values.values);
  EXPECT_EQ(extract(whole, {"head=on"}).values.columns * 13, extract(whole).values.columns * 18);
  EXPECT_THAT(extract(turned, {"head=on"}).why_empty, testing::HasSubstr("in view"));
}

TEST_P(NetworkInputs, HoldNothingOfTheTimeInWhichALegIsHidden) {
  const Features features = extract(without(whole, {kLeftKnee, kLeftAnkle}, {4, 9}));

  ASSERT_GT(features.values.rows(), 0);
  EXPECT_THAT(features.values.values, testing::Each(testing::Not(testing::IsNan())));
  for (const Stretch window : features.windows) {
    EXPECT_TRUE(window.end_s < 4.05 || window.start_s > 8.95) << window.start_s;
  }
}

TEST_P(NetworkInputs, AreWithheldIfALimbShowsOnlyInSnatches) {
  for (int i = 2; i < 10; ++i) {
    whole = without(whole, {kRightWrist}, {1.2 * i, 1.2 * i + 0.6});
  }
  const Features features = extract(whole);

  EXPECT_EQ(features.values.rows(), 0);
  EXPECT_THAT(features.why_empty, testing::HasSubstr("for 4.0 s"));
}

TEST_P(NetworkInputs, AreWithheldUnder24FramesASecond) {
  EXPECT_GT(extract(puppet(wriggling(), 12, 23.976)).values.rows(), 0);
  EXPECT_THAT(extract(puppet(wriggling(), 12, 20)).why_empty, testing::HasSubstr("seen in 20."));
  for (int frame = 1; frame < whole.frame_count(); frame += 2) {
    std::ranges::fill(whole.pose(frame), Keypoint());
  }
  EXPECT_THAT(extract(whole).why_empty, testing::HasSubstr("seen in 15."));
}

INSTANTIATE_TEST_SUITE_P(Networks, NetworkInputs, testing::Values("faigcn", "transcp", "st-gcn"));

TEST(Contrast, GivesAClipOtherSpreadsAboutItsOwnPosture) {
  const std::vector<float> other =
      summary_of(Contrast::kSpreads, std::array{0.F, 0.F, 6.F, 1.F}, 2);

  EXPECT_THAT(with_summary(Contrast::kSpreads, {11, 4, 9, 8}, other),
              testing::Pointwise(testing::FloatNear(1e-5), {13.F, 5.5F, 7.F, 6.5F}));
}

TEST(JointWeights, AreNoneUnlessMostOfTheAttributionsSpeakForTheAnswer) {
  const JointGraph graph = openpose_graph();
  const auto weights = [&](double wrist, double ankle) {
    std::vector<double> attributions(graph.size());
    attributions[graph.index(kLeftWrist)] = wrist;
    attributions[graph.index(kLeftAnkle)] = ankle;
    return joint_weights(attributions, graph);
  };
  EXPECT_EQ(weights(3, -1).at(graph.index(kLeftWrist)).weight, 1);
  EXPECT_TRUE(weights(3, -2).empty());
  EXPECT_TRUE(weights(0.1, -5).empty());
  EXPECT_TRUE(weights(0.01, 0).empty());
}

TEST(Clips, StartAtAnyFrameButNeverSpanUnusableTime) {
  std::vector<PoseRun> runs = {{0, {1}}, {4.1, {1}}};
  for (int frame = 0; frame < 120; ++frame) {
    runs[0].poses.values.push_back({1.0 * frame, 0});
    runs[1].poses.values.push_back({123.0 + frame, 0});
  }
  const Features clips = cut_clips(runs, 60);
  ASSERT_EQ(clips.windows.size(), 6);
  EXPECT_DOUBLE_EQ(clips.windows[4].start_s, 5.1);
  EXPECT_DOUBLE_EQ(clips.windows[4].end_s, 7.1);

  deep_learning::RandomDraws random(1, 1);
  std::set<float> starts;
  for (int draw = 0; draw < 2000; ++draw) {
    const std::vector<float> clip = random_clip(clips, 60, random);
    starts.insert(clip[0]);
    for (int frame = 0; frame < 60; ++frame) {
      ASSERT_EQ(clip.at(2 * frame), clip[0] + frame);
    }
  }
  EXPECT_EQ(starts.size(), 2 * 61);
}

TEST(InputScaling, GivesZScores) {
  PeriodicMoments moments(3);
  moments.add(std::array{1.F, 10.F, NAN, 5.F, NAN, NAN}, 1);
  moments.add(std::array{NAN, 30.F, NAN}, 1);
  const InputScaling scaling{moments.means(), as_scales(moments.deviations())};

  EXPECT_THAT(scaling.apply({7, 20, 0, 3, 0, 0}), testing::ElementsAre(2, 0, 0, 0, -2, 0));
}

TEST(InputScaling, IsRefusedIfItCannotScaleTheInput) {
  const auto read = [](const InputScaling& scaling) {
    NamedArrays arrays;
    add_scaling(scaling, arrays);
    return [arrays] { return read_scaling(arrays, 6); };
  };
  EXPECT_THAT(read({{0}, {1, 0}}), FailsWith("not all positive"));
  EXPECT_THAT(read({{0, 0, 0, 0}, {1}}), FailsWith("does not fit"));
}

}  // namespace
}  // namespace kinfant::methods
