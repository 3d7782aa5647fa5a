#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "methods/cima/period_features.h"
#include "methods/cima/selection.h"
#include "methods/test_support.h"

namespace kinfant::methods {
namespace {

using testing::HasSubstr;

constexpr int kLeftArm = 2;
constexpr int kRightLeg = 5;

/// Six parts with a trunk of 100 pixels. The left arm circles, 0.1 trunk lengths out, at 2 Hz.
PoseTrack circling_puppet(double duration_s, double rate_hz = 30) {
  PoseTrack track =
      PoseTrack::at_rate(segments_skeleton(), static_cast<int>(duration_s * rate_hz), rate_hz);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    SegmentPoints segments = {
        {{0, -100 * kHeadToTrunk}, {0, 0}, {60, -30}, {-60, -30}, {30, 90}, {-30, 90}}};
    segments[kLeftArm] =
        segments[kLeftArm] + rotate({10, 0}, 4 * std::numbers::pi * track.time_s(frame));
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      track.at(frame, segment) = keypoint_at(segments[segment], 1);
    }
  }
  return track;
}

ReadyMethod cima(const std::vector<std::string>& settings = {}) {
  return ready_method("cima", settings, segments_skeleton());
}

Features extract_cima(const PoseTrack& track, std::vector<Stretch> usable = {},
                      const std::vector<std::string>& settings = {}) {
  if (usable.empty()) {
    usable = {{0, track.duration_s()}};
  }
  return extract_features(cima(settings), {track, track, usable});
}

double value(const Features& features, int period, const std::string& name) {
  const std::vector<FeatureInfo> infos = period_feature_infos();
  const auto found = std::ranges::find(infos, name, &FeatureInfo::name);
  return found == infos.end() ? -1e9 : features.values.row(period)[found - infos.begin()];
}

TEST(CimaFeatures, AreLaidOutByModeThenKindThenChannel) {
  const std::vector<FeatureInfo> infos = period_feature_infos();

  ASSERT_EQ(infos.size(), 990);
  EXPECT_EQ(infos[0].name, "mode1_head_x_amplitude");
  EXPECT_EQ(infos[23].name, "mode1_right_leg_y_frequency_hz");
  EXPECT_EQ(infos[24].name, "mode1_head_x_head_y_covariation");
  EXPECT_EQ(infos[989].name, "mode11_right_leg_x_right_leg_y_covariation");
  EXPECT_EQ(infos[0].limbs, LimbSet("0000"));
  EXPECT_EQ(infos[4].limbs, LimbSet("0001"));
  EXPECT_EQ(infos[989].limbs, LimbSet("1000"));
}

TEST(CimaFeatures, GiveACirclesRadiusFrequencyAndQuarterTurnAtAnyFrameRate) {
  for (const double rate_hz : {25, 30, 60}) {
    const Features features = extract_cima(circling_puppet(17, rate_hz));

    ASSERT_EQ(features.values.rows(), 3) << rate_hz;
    EXPECT_NEAR(features.windows[1].start_s, 5, 1e-9);
    EXPECT_NEAR(value(features, 1, "mode1_left_arm_x_amplitude"), 0.1, 0.001);
    EXPECT_NEAR(value(features, 1, "mode1_left_arm_y_frequency_hz"), 2, 0.01);
    EXPECT_NEAR(value(features, 1, "mode1_left_arm_x_left_arm_y_covariation"), 0, 0.01);
    EXPECT_EQ(value(features, 1, "mode1_right_arm_x_amplitude"), 0);
    EXPECT_EQ(value(features, 1, "mode1_right_arm_x_frequency_hz"), 0);
  }
}

TEST(CimaFeatures, CountTheTrunksMovementOnlyUnderAFixedCamera) {
  PoseTrack track = circling_puppet(15);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (Keypoint& segment : track.pose(frame)) {
      segment.y += 5 * std::sin(4 * std::numbers::pi * track.time_s(frame));
    }
  }

  EXPECT_EQ(value(extract_cima(track), 1, "mode1_trunk_y_amplitude"), 0);
  EXPECT_NEAR(value(extract_cima(track, {}, {"fixed_camera=on"}), 1, "mode1_trunk_y_amplitude"),
              0.05, 0.001);
}

TEST(CimaFeatures, StartTheirPeriodsAnewInEachUsableStretch) {
  const Features features = extract_cima(circling_puppet(30), {{1, 8}, {10, 13}, {15, 26}});

  ASSERT_EQ(features.windows.size(), 3);
  EXPECT_NEAR(features.windows[0].start_s, 1, 1e-9);
  EXPECT_NEAR(features.windows[1].start_s, 15, 1e-9);
  EXPECT_NEAR(features.windows[2].end_s, 25, 1e-9);
  EXPECT_NEAR(value(features, 2, "mode1_left_arm_x_amplitude"), 0.1, 0.005);
  EXPECT_THAT(extract_cima(circling_puppet(30), {{1, 5}, {10, 13}}).why_empty,
              HasSubstr("five usable seconds"));
}

TEST(CimaFeatures, AreMissingForALimbWhileItIsLost) {
  PoseTrack track = circling_puppet(15);
  const auto lose_leg = [&track](int begin, int end) {
    for (int frame = begin; frame < end; ++frame) {
      track.at(frame, kRightLeg) = {};
    }
  };
  lose_leg(200, 260);

  const Features features = extract_cima(track);

  EXPECT_TRUE(std::isnan(value(features, 1, "mode1_right_leg_x_amplitude")));
  EXPECT_TRUE(std::isnan(value(features, 1, "mode1_left_arm_x_right_leg_y_covariation")));
  EXPECT_EQ(value(features, 0, "mode1_right_leg_x_amplitude"), 0);
  EXPECT_NEAR(value(features, 1, "mode1_left_arm_x_amplitude"), 0.1, 0.001);
  lose_leg(0, 100);
  EXPECT_THAT(extract_cima(track).why_empty,
              HasSubstr("right leg, which is lost for over a second"));
}

TEST(CimaFeatures, NeedALimbForFourFifthsOfAPeriod) {
  for (const int lost : {28, 32}) {
    PoseTrack track = circling_puppet(15);
    for (int frame = 200; frame < 200 + lost; ++frame) {
      track.at(frame, kRightLeg) = {};
    }

    EXPECT_EQ(std::isnan(value(extract_cima(track), 1, "mode1_right_leg_x_amplitude")), lost > 30)
        << lost;
  }
}

TEST(CimaFeatures, AreMissingForTheModesThatARecordingIsTooShortFor) {
  EXPECT_TRUE(
      std::isnan(value(extract_cima(circling_puppet(5)), 0, "mode11_left_arm_x_amplitude")));
}

/// Infants with ten periods of noise on a habit of their own. Feature `class` is raised by
/// `effect`.
struct Infants {
  std::vector<Features> features;
  std::vector<Example> examples;

  Infants(int count, int columns, int class_count, double effect, double habit) : features(count) {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    for (int infant = 0; infant < count; ++infant) {
      numeric::Matrix<float>& values = features[infant].values =
          numeric::Matrix<float>::zeros(10, columns);
      features[infant].windows.resize(10);
      for (int column = 0; column < columns; ++column) {
        const double level = habit * normal(random) + (column == infant % class_count ? effect : 0);
        for (int row = 0; row < 10; ++row) {
          values.row(row)[column] = static_cast<float>(level + normal(random));
        }
      }
      examples.push_back({&features[infant], infant % class_count, infant, infant});
    }
  }
};

auto kept(const numeric::Discriminant& fitted) {
  return std::ranges::count_if(fitted.weights, [](double weight) { return weight != 0; });
}

TEST(CimaSelection, KeepsTheFewFeaturesThatTellTheClassesApart) {
  const Infants infants(40, 100, 2, 2, 0.5);

  const numeric::Discriminant fitted = select_and_fit(infants.examples, 1, {.min_features = 2}, {});

  EXPECT_LE(kept(fitted), 4);
  EXPECT_LT(fitted.weights[0], 0);
  EXPECT_GT(fitted.weights[1], 0);
  EXPECT_EQ(kept(select_and_fit(infants.examples, 1, {.inner_folds = 1}, {})), 100);
}

// If an infant's recordings fell on both sides of an inner fold, many features would seem best,
// since they recognise the infant.
TEST(CimaSelection, KeepsAGroupsRecordingsInOneInnerFold) {
  const Infants infants(20, 100, 2, 0, 5);
  std::vector<Example> grouped;
  std::vector<Example> parted;
  for (const Example& example : infants.examples) {
    for (int copy = 0; copy < 3; ++copy) {
      grouped.push_back(example);
      parted.push_back({example.features, example.label, example.infant, 3 * example.group + copy});
    }
  }
  const SelectionOptions options{.min_features = 1};

  EXPECT_EQ(kept(select_and_fit(grouped, 1, options, {})),
            kept(select_and_fit(infants.examples, 1, options, {})));
  EXPECT_NE(kept(select_and_fit(parted, 1, options, {})),
            kept(select_and_fit(infants.examples, 1, options, {})));
}

TEST(CimaSelection, KeepsEveryFeatureIfAClassHasOneInfant) {
  EXPECT_EQ(kept(select_and_fit(Infants(3, 20, 2, 2, 0).examples, 1, {}, {})), 20);
}

TEST(Cima, ScoresTheShareOfPeriodsAndTakesTheMeanForWhatIsMissing) {
  NamedArrays arrays;
  std::vector<double> weights(990);
  weights[4] = 2;
  arrays.add("weights", {{1, 990}, weights});
  arrays.add("biases", std::vector{-1.0});
  arrays.add("feature_means", std::vector<double>(990, 3));
  Features features{.values = numeric::Matrix<float>::zeros(4, 990),
                    .windows = std::vector<Stretch>(4)};
  for (int row = 0; const double amplitude : {9.0, 3.5, 0.0, kMissing}) {
    features.values.row(row++)[4] = static_cast<float>(amplitude);
  }
  const ReadyMethod ready = cima();

  const Prediction prediction = ready.method->load(arrays, 2)->predict(features, {.explain = true});

  EXPECT_EQ(prediction.class_scores[1], 0.25);  // The second period lies on the boundary.
  EXPECT_NEAR(prediction.windows[3].class_scores[1], 1 / (1 + std::exp(1)), 1e-12);
  EXPECT_THAT(prediction.limb_weights, testing::ElementsAre(1, 0, 0, 0));
}

TEST(Cima, SetsEachOfThreeClassesAgainstTheRest) {
  const Infants infants(15, 990, 3, 8, 0);
  const ReadyMethod ready = cima({"inner_folds=2"});

  const NamedArrays arrays =
      ready.method->fit(std::span(infants.examples).first(12), {.class_count = 3});

  for (int label = 0; label < 3; ++label) {
    const Features& unseen = infants.features[12 + label];
    EXPECT_EQ(ready.method->load(arrays, 3)->predict(unseen, {}).class_scores[label], 1);
  }
}

}  // namespace
}  // namespace kinfant::methods
