#include <gmock/gmock.h>

#include <map>

#include "methods/histograms/joint_histograms.h"
#include "methods/sampling.h"
#include "methods/test_support.h"
#include "support/errors.h"
#include "support/puppet.h"

// The methods `histograms` and `kinematics`, and the settings and windows that they share.

namespace kinfant::methods {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

constexpr double kPi = std::numbers::pi;

/// The first window's.
std::map<std::string, double> named_features(const ReadyMethod& method, const PoseTrack& track) {
  const Features features = whole_features(method, track);
  std::map<std::string, double> named;
  for (int i = 0; const FeatureInfo& info : method.method->feature_infos()) {
    named[info.name] = features.values.values.at(i++);
  }
  EXPECT_EQ(named.size(), features.values.columns);
  return named;
}

TEST(Hojo2d, ABoneVotesForTheTwoNearestDirections) {
  const auto votes = [](double angle_deg) {
    return orientation_histogram(std::array{3 * rotate({0, 1}, to_radians(angle_deg)), Point{}}, 8);
  };
  const auto near = [](const std::vector<double>& shares) {
    return Pointwise(DoubleNear(1e-6), shares);
  };
  EXPECT_THAT(votes(90), near({0, 0, 1, 0, 0, 0, 0, 0}));
  EXPECT_THAT(votes(180), near({0, 0, 0, 0, 1, 0, 0, 0}));
  EXPECT_THAT(votes(-22.5), near({0.5, 0, 0, 0, 0, 0, 0, 0.5}));
  // 1 - cos 15 degrees is 0.034074, and 1 - cos 30 degrees is 0.133975.
  EXPECT_THAT(votes(15), near({0.797236, 0.202764, 0, 0, 0, 0, 0, 0}));
}

TEST(Hojd2d, BinsAreTwoPixelsInFiveFrames) {
  const auto votes = [](double px_per_frame) {
    std::vector<Point> path(50);
    for (int frame = 0; frame < 40; ++frame) {
      path[frame] = px_per_frame * frame * Point{0.6, 0.8};
    }
    return displacement_histogram(path, 8);
  };
  EXPECT_THAT(votes(0), ElementsAre(1, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(votes(1), ElementsAre(0, 0, 1, 0, 0, 0, 0, 0));
  EXPECT_THAT(votes(50), ElementsAre(0, 0, 0, 0, 0, 0, 0, 1));
}

TEST(Histograms, HaveThePapersSizes) {
  const auto size = [](const std::vector<std::string>& settings) {
    return named_features(ready_method("histograms", settings), puppet(wriggling(), 5)).size();
  };
  EXPECT_EQ(size({"histogram=hojo2d"}), 32);
  EXPECT_EQ(size({"histogram=hojo2d", "bins=16"}), 64);
  EXPECT_EQ(size({"histogram=hojd2d"}), 64);
  EXPECT_EQ(size({"histogram=hojd2d", "bins=16"}), 128);
}

// In a sixth of a second the wrist goes a sixth of its circle, and so one radius: 9 of 120 pixels.
TEST(Histograms, AreInTheSameUnitsAtAnyFrameRate) {
  for (const double rate_hz : {24, 30, 60}) {
    auto features = named_features(ready_method("histograms"),
                                   puppet(circling(Joint::kLeftWrist, 0.075, 1), 10, rate_hz));
    EXPECT_EQ(features["left_wrist_displacement_4"], 1);
    EXPECT_EQ(features["right_wrist_displacement_0"], 1);
    EXPECT_NEAR(features["left_leg_orientation_0"], 1, 1e-3);  // The shin points down,
    EXPECT_NEAR(features["left_leg_orientation_7"], 1, 1e-3);  // and the thigh down and out.
  }
}

TEST(Chambers, DescribesAPoseAtRest) {
  auto features = named_features(ready_method("kinematics", {"kinematic_features=chambers"}),
                                 puppet(stillness(), 5));

  EXPECT_EQ(features.size(), 38);
  EXPECT_NEAR(features["chambers_wrists_x_median"], rest_position(Joint::kLeftWrist).x, 1e-6);
  EXPECT_NEAR(features["chambers_wrists_y_median"], rest_position(Joint::kLeftWrist).y + 1, 1e-6);
  EXPECT_NEAR(features["chambers_ankles_y_median"], rest_position(Joint::kLeftAnkle).y, 1e-6);
  EXPECT_NEAR(features["chambers_elbows_angle_mean"], 90, 1e-3);
  EXPECT_NEAR(features["chambers_knees_angle_mean"], 225, 0.5);
  EXPECT_NEAR(features["chambers_knees_angle_spread"], 0, 1e-3);
  EXPECT_NEAR(features["chambers_ankles_x_speed_median"], 0, 1e-6);
}

// A sine of amplitude a lies beyond a / sqrt(2) half of the time, and its entropy is
// ln(a pi / 2), in units of the rounding. It is slow enough to pass the filters nearly whole.
TEST(Chambers, DescribesASlowSwing) {
  constexpr double kOmega = 2 * kPi * 0.1;
  const auto swing = [](double right_sign) {
    const Motion motion = [right_sign](Joint joint, double time_s) {
      const double turn_rad = 0.5 * std::sin(kOmega * time_s);
      if (joint == Joint::kLeftWrist || joint == Joint::kRightWrist) {
        const bool left = joint == Joint::kLeftWrist;
        const Point forearm =
            rest_position(joint) - rest_position(left ? Joint::kLeftElbow : Joint::kRightElbow);
        return rotate(forearm, left ? turn_rad : -right_sign * turn_rad) - forearm;
      }
      const bool ankle = joint == Joint::kLeftAnkle || joint == Joint::kRightAnkle;
      return Point{0, ankle ? 0.4 * turn_rad : 0};
    };
    return named_features(
        ready_method("kinematics", {"kinematic_features=chambers", "window_s=100"}),
        puppet(motion, 100));
  };
  auto features = swing(1);
  const auto expect = [&](const std::string& name, double value, double share = 0.03) {
    EXPECT_NEAR(features.at("chambers_" + name), value, share * value) << name;
  };

  expect("ankles_y_iqr", 0.2 * std::numbers::sqrt2);
  expect("ankles_y_speed_median", 0.2 * kOmega / std::numbers::sqrt2);
  expect("ankles_y_velocity_iqr", 0.2 * kOmega * std::numbers::sqrt2);
  expect("ankles_y_acceleration_iqr", 0.2 * kOmega * kOmega * std::numbers::sqrt2, 0.1);
  expect("elbows_angle_spread", to_degrees(0.5) / std::numbers::sqrt2);
  expect("elbows_entropy", std::log(to_degrees(0.5) * kPi / 2));
  expect("elbows_speed_median", to_degrees(0.5) * kOmega / std::numbers::sqrt2);
  expect("elbows_side_correlation", 1, 1e-6);
  expect("wrists_side_correlation", 1, 1e-6);
  EXPECT_NEAR(swing(-1)["chambers_elbows_side_correlation"], -1, 1e-6);
}

TEST(KinematicsMethod, TakesTheMeasuresOfMovementAndNoneOfTracking) {
  auto features =
      named_features(ready_method("kinematics"), puppet(circling(Joint::kLeftWrist, 0.1, 1)));

  EXPECT_NEAR(features.at("left_wrist_speed_mean"), 0.2 * kPi, 0.02);
  EXPECT_FALSE(features.contains("tracking_noise"));
  EXPECT_FALSE(features.contains("left_wrist_bandwidth_hz"));
}

TEST(ExtractFeatures, GivesNoRowsIfALimbJointIsMostlyHidden) {
  const auto hidden_until = [](double end_s) {
    return whole_features(ready_method("histograms"),
                          without(puppet(wriggling()), {Joint::kLeftWrist}, {0, end_s}));
  };
  EXPECT_EQ(hidden_until(5).values.rows(), 2);
  EXPECT_EQ(hidden_until(28).values.rows(), 0);
  EXPECT_THAT(hidden_until(28).why_empty, HasSubstr("left wrist"));
}

TEST(EqualWindows, ShareTheUsableTimeAndEndInIt) {
  std::vector<double> ends;
  for (const Stretch window :
       equal_windows(std::array<Stretch, 3>{{{2, 22}, {30, 35}, {40, 75}}}, 19)) {
    ends.insert(ends.end(), {window.start_s, window.end_s});
  }
  EXPECT_THAT(ends, ElementsAre(2, 22, 30, 55, 55, 75));
}

TEST(ClassifiedMethod, WeighsClassesAndInfantsAlikeWhateverTheirWindows) {
  const ReadyMethod method = ready_method("histograms", {"classifier=tree", "histogram=hojo2d"});
  const Features one{.values = numeric::Matrix<float>::zeros(1, 32)};
  const Features many{.values = numeric::Matrix<float>::zeros(50, 32)};
  const std::vector<Example> examples = {
      {&many, 0, 0}, {&many, 0, 0}, {&one, 0, 1}, {&many, 0, 2}, {&one, 1, 3}};

  const NamedArrays arrays = method.method->fit(examples, {});

  EXPECT_NEAR(method.method->load(arrays, 2)->predict(one, {}).class_scores[1], 0.5, 1e-9);
}

TEST(ChooseMethods, GivesASettingToEachMethodThatHasItOrToTheOneNamed) {
  const auto choices = choose_methods({"histograms", "kinematics"},
                                      {"kinematics.penalty=3", "penalty=2", "bins=16"});

  EXPECT_EQ(choices[0].settings.number("penalty"), 2);
  EXPECT_EQ(choices[0].settings.integer("bins"), 16);
  EXPECT_EQ(choices[1].settings.number("penalty"), 3);
}

TEST(ChooseMethods, RefusesWhatItCannotDo) {
  const auto with = [](const std::string& setting) {
    return [setting] { return choose_methods({"pose-lbp"}, {setting}); };
  };
  EXPECT_THAT(with("learners"), FailsWith("name=value"));
  EXPECT_THAT(with("lerners=3"), FailsWith("pose-lbp has: lbp_features"));
  EXPECT_THAT(with("histograms.penalty=3"), FailsWith("no setting of a chosen method"));
  EXPECT_THAT(with("penalty=3"),
              FailsWith("no effect without `settings` classifier=svm or logistic"));
  EXPECT_THAT(with("cost=yes"), FailsWith("It takes on, off"));
  for (const std::string value : {"0", "2.5", "nan", "1e9", "3x", ""}) {
    EXPECT_THAT(with("learners=" + value), FailsWith("a whole number, 1 to 2000"));
  }
  EXPECT_THAT([] { return choose_methods({"lbp"}, {}); }, FailsWith("The methods are: pose-lbp"));
}

}  // namespace
}  // namespace kinfant::methods
