#include "kinematics/kinematics.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <regex>
#include <set>

#include "cleaning/assess.h"
#include "cleaning/body_track.h"
#include "formats/read_pose_file.h"
#include "numeric/statistics.h"
#include "support/files.h"
#include "support/puppet.h"

namespace kinfant::kinematics {
namespace {

using enum Joint;
using std::numbers::pi;
using Measures = std::map<std::string, double>;  // NaN for null.

Kinematics analyse(const PoseTrack& raw) {
  return measure_body_track(cleaning::to_body_track(cleaning::assess_track(raw, {}).trusted));
}

Measures measures_of(const PoseTrack& raw) {
  Measures measures;
  for (const Measure& measure : analyse(raw).measures) {
    measures[measure.name] = measure.value.value_or(kMissing);
  }
  return measures;
}

std::vector<double> variable_times(double duration_s) {
  std::mt19937 generator(3);
  std::uniform_real_distribution<double> step_s(1.0 / 60, 1.0 / 24);
  std::vector<double> times_s = {0};
  while (times_s.back() < duration_s) {
    times_s.push_back(times_s.back() + step_s(generator));
  }
  return times_s;
}

std::vector<std::vector<double>> clocks(double duration_s) {
  std::vector<double> rounded = even_times(duration_s, 29.97);
  for (double& time_s : rounded) {
    time_s = std::round(time_s * 1000) / 1000;
  }
  return {even_times(duration_s, 25),  even_times(duration_s, 30),  even_times(duration_s, 60),
          even_times(duration_s, 120), even_times(duration_s, 240), rounded,
          variable_times(duration_s)};
}

double wave(double frequency_hz, double time_s) { return std::sin(2 * pi * frequency_hz * time_s); }

TEST(Kinematics, ACirclingWristHasItsAnalyticMeasuresAtEveryFrameRate) {
  constexpr double kRadius = 0.05;
  for (const std::vector<double>& times_s : clocks(16)) {
    for (const double hz : {0.3, 1.0, 2.6, 6.0}) {
      SCOPED_TRACE(testing::Message() << times_s.size() << " frames, " << hz << " Hz");
      const Measures m = measures_of(puppet(circling(kLeftWrist, kRadius, hz), times_s));
      const double speed = 2 * pi * hz * kRadius;
      EXPECT_NEAR(m.at("left_wrist_speed_mean") / speed, 1, 0.02);
      EXPECT_NEAR(m.at("left_wrist_speed_p95") / speed, 1, 0.04);
      EXPECT_NEAR(m.at("left_arm_speed_mean") / speed, 0.5, 0.01);
      EXPECT_NEAR(m.at("left_wrist_acceleration_mean") / (2 * pi * hz * speed), 1, 0.02);
      EXPECT_NEAR(m.at("left_wrist_peak_frequency_hz"), hz, 0.02);
      EXPECT_NEAR(m.at("left_wrist_median_frequency_hz"), hz, 0.06);
      EXPECT_GE(m.at("left_wrist_bandwidth_hz"), hz - 1e-9);
    }
  }
}

bool needs_video(const std::string& name) { return name.find("_of_motion_") != std::string::npos; }

TEST(Kinematics, FrameDifferenceMeasuresAreThoseOfTheSignal) {
  // A centroid that goes round a circle lies one radius from its mean.
  constexpr int kFrames = 900;
  MotionSignal motion;
  for (int frame = 0; frame < kFrames; ++frame) {
    motion.samples.push_back({frame % 2 == 0 ? 0.01 : 0.03, circle(0.4, 1, frame / 30.0)});
  }
  const auto measures =
      measure_body_track(cleaning::to_body_track(puppet(wriggling())), motion).measures;
  const auto value = [&](std::string_view name) {
    return std::ranges::find(measures, name, &Measure::name)->value.value_or(kMissing);
  };
  const double bessel = std::sqrt(kFrames / (kFrames - 1.0));
  EXPECT_NEAR(value("quantity_of_motion_mean"), 0.02, 1e-9);
  EXPECT_NEAR(value("quantity_of_motion_sd"), 0.01 * bessel, 1e-9);
  EXPECT_NEAR(value("centroid_of_motion_sd"), 0.4 * bessel, 1e-9);
}

TEST(Kinematics, EveryMeasureIsTheSameAtAnyRateSizeAndTurn) {
  const Motion varied = [](Joint joint, double t) {
    return (1 + 0.5 * wave(0.23, t)) * wriggling()(joint, t) + 0.1 * wriggling()(joint, 3.3 * t);
  };
  const Measures expected = measures_of(puppet(varied, 20));
  double angle_rad = 0;
  for (const std::vector<double>& times_s : clocks(20)) {
    angle_rad += 1;
    const Measures m = measures_of(warped(puppet(varied, times_s), kAlways, [&](Point p, double) {
      return angle_rad * rotate(p, angle_rad);
    }));
    for (const auto& [name, value] : expected) {
      if (!name.ends_with("bandwidth_hz") && !needs_video(name)) {
        EXPECT_NEAR(m.at(name), value, 0.02 * std::abs(value) + 0.01)
            << name << " with " << times_s.size() << " frames";
      }
    }
  }
}

TEST(Kinematics, AnglesAreThoseOfThePosture) {
  // The left shin swings 30 degrees either way about the knee.
  const Measures m = measures_of(puppet([](Joint joint, double t) {
    const Point shin{0, 0.5};
    return joint == kLeftAnkle ? rotate(shin, to_radians(30) * wave(0.7, t)) - shin : Point{0, 0};
  }));
  EXPECT_NEAR(m.at("left_knee_angle_mean_deg"), 135, 0.1);
  EXPECT_NEAR(m.at("left_knee_angle_sd_deg"), 30 / std::numbers::sqrt2, 0.1);
  EXPECT_NEAR(m.at("left_knee_angle_range_deg"), 60 * std::sin(0.45 * pi), 0.3);
  EXPECT_NEAR(m.at("right_knee_angle_range_deg"), 0, 1e-6);
  EXPECT_NEAR(m.at("right_hip_angle_mean_deg"), 135, 1e-6);
  EXPECT_NEAR(m.at("right_shoulder_angle_mean_deg"), 90, 1e-6);
  EXPECT_NEAR(m.at("left_elbow_angle_mean_deg"), 90, 1e-6);
}

TEST(Kinematics, AnglesCountFromTheArmAtTheSideAndAStraightLimb) {
  const Measures m = measures_of(puppet([](Joint joint, double t) {
    const std::map<Joint, Point> moved = {{kLeftElbow, {0.35, -0.6}},
                                          {kLeftWrist, {0.35, -0.2}},
                                          {kLeftKnee, {0.2, 0.5}},
                                          {kLeftAnkle, {0.2, 1}}};
    return moved.contains(joint) ? moved.at(joint) - rest_position(joint) : wriggling()(joint, t);
  }));
  EXPECT_NEAR(m.at("left_shoulder_angle_mean_deg"), 0, 1e-6);
  EXPECT_NEAR(m.at("left_elbow_angle_mean_deg"), 180, 1e-6);
  EXPECT_NEAR(m.at("left_hip_angle_mean_deg"), 180, 1e-6);
  EXPECT_NEAR(m.at("left_knee_angle_mean_deg"), 180, 1e-6);
}

TEST(Kinematics, AForearmThatPointsAtTheCameraGivesNoElbowAngle) {
  const Measures m = measures_of(puppet([](Joint joint, double t) {
    return joint == kLeftWrist ? Point{0, 0.4} + circle(0.05, 1, t) : Point{0, 0};
  }));
  EXPECT_TRUE(std::isnan(m.at("left_elbow_angle_mean_deg")));
  EXPECT_NEAR(m.at("left_shoulder_angle_mean_deg"), 90, 1e-6);
}

TEST(Kinematics, SynchronyIsSigned) {
  const auto measured = [](double phase_s, Point direction) {
    return measures_of(puppet([=](Joint joint, double t) {
      const bool left = joint == kLeftAnkle || joint == kLeftWrist;
      const bool right = joint == kRightAnkle || joint == kRightWrist;
      const Point mirrored{-direction.x, direction.y};
      return left ? wave(1, t) * direction : (right ? wave(1, t + phase_s) : 0) * mirrored;
    }));
  };
  for (const Point direction : {Point{0, 0.1}, Point{0.1, 0}}) {
    for (const double phase_s : {0.0, 0.25, 0.5}) {
      const Measures m = measured(phase_s, direction);
      for (const std::string pair : {"arms", "legs", "left_arm_right_leg", "right_arm_left_leg"}) {
        EXPECT_NEAR(m.at(pair + "_synchrony"), std::cos(2 * pi * phase_s), 0.01) << pair;
      }
      EXPECT_NEAR(m.at("left_arm_left_leg_synchrony"), 1, 0.01);
      EXPECT_NEAR(m.at("right_arm_right_leg_synchrony"), 1, 0.01);
    }
  }
}

TEST(Kinematics, AsymmetryComparesTheSides) {
  const Measures m = measures_of(puppet([](Joint joint, double t) {
    const std::map<Joint, double> radii = {
        {kLeftWrist, 0.09}, {kRightWrist, 0.03}, {kRightKnee, 0.1}};
    return circle(radii.contains(joint) ? radii.at(joint) : 0, 1, t);
  }));
  EXPECT_NEAR(m.at("arms_asymmetry"), 0.5, 0.005);
  EXPECT_NEAR(m.at("legs_asymmetry"), -1, 0.005);
}

TEST(Kinematics, StartingAndStoppingIsLessSmoothThanEvenMovement) {
  const auto smoothness = [](double unevenness) {
    return measures_of(puppet([=](Joint joint, double t) {
             const double progress = t + unevenness * wave(2, t) / (4 * pi);
             return circling(kLeftWrist, 0.1, 0.5)(joint, progress);
           }))
        .at("left_wrist_smoothness");
  };
  // The speed is 1 + u cos(4 pi t), whose tapered spectrum is three Hann lobes. The lengths are by
  // numerical integration.
  EXPECT_NEAR(smoothness(0), -1.408, 0.01);
  EXPECT_NEAR(smoothness(0.9), -2.18, 0.03);
}

// The left wrist circles, from 10 to 25 s at a radius that peaks at 20 s.
Point bout(Joint joint, double t) {
  const double radius = 0.08 + 0.04 * std::exp(-(t - 20) * (t - 20) / 8);
  return circling(kLeftWrist, radius, 1.5)(joint, std::clamp(t, 10.0, 25.0));
}

TEST(Kinematics, JitterAddsNeitherTimeMovingNorMuchSpeed) {
  const double speed = measures_of(puppet(bout, 60)).at("left_wrist_speed_mean");
  for (const auto& [rms, memory_s] :
       std::vector<std::pair<double, double>>{{0, 0}, {0.003, 0.3}, {0.02, 0}, {0.04, 0}}) {
    SCOPED_TRACE(rms);
    const Measures m = measures_of(with_noise(puppet(bout, 60), rms, memory_s));
    EXPECT_NEAR(m.at("left_arm_moving_share"), 0.25, 0.02);
    EXPECT_NEAR(m.at("moving_share"), 0.25, 0.02);
    EXPECT_LT(m.at("right_leg_moving_share"), 0.01);
    EXPECT_NEAR(m.at("left_wrist_speed_mean"), speed, 0.005 + 2 * rms);
    EXPECT_NEAR(m.at("left_wrist_peak_frequency_hz"), 1.5, 0.03);
    for (const std::string name :
         {"right_wrist_peak_frequency_hz", "right_wrist_median_frequency_hz",
          "right_wrist_smoothness", "arms_synchrony", "legs_asymmetry"}) {
      EXPECT_TRUE(std::isnan(m.at(name))) << name;
    }
  }
}

TEST(Kinematics, ATremorOnSlowMovementAddsItsSpeedOnlyWhileItLasts) {
  // A circle at 0.3 trunk lengths/s throughout, and for a third of the time one at 0.9 on top.
  const Motion motion = [](Joint joint, double t) {
    return circling(kLeftWrist, 0.3 / pi, 0.5)(joint, t) +
           circling(kLeftWrist, 0.09 / pi, 5)(joint, std::clamp(t, 10.0, 20.0));
  };
  // The mean length of the sum of two turning vectors is an elliptic integral.
  const double both = 2 / pi * 1.2 * std::comp_ellint_2(2 * std::sqrt(0.3 * 0.9) / 1.2);
  for (const double rms : {0.0, 0.003, 0.01}) {
    const Measures m = measures_of(with_noise(puppet(motion), rms));
    EXPECT_NEAR(m.at("left_wrist_speed_mean") / ((2 * 0.3 + both) / 3), 1, 0.03) << rms;
  }
}

// The left wrist moves with the same power of velocity at every frequency from 0.3 to 4 Hz.
Motion rhythmless(unsigned seed) {
  std::mt19937 generator(seed);
  std::uniform_real_distribution<double> hz(0.3, 4);
  std::uniform_real_distribution<double> phase_s(0, 100);
  std::vector<Point> waves(200);
  std::ranges::generate(waves, [&] { return Point{hz(generator), phase_s(generator)}; });
  return [waves](Joint joint, double t) {
    Point sum{0, 0};
    for (std::size_t i = 0; joint == kLeftWrist && i < waves.size(); ++i) {
      sum = sum + circle(0.005 / waves[i].x, (i % 2 == 0 ? 1 : -1) * waves[i].x, t + waves[i].y);
    }
    return sum;
  };
}

TEST(Kinematics, AFlatSpectrumHasNoPeakButARhythmInItDoes) {
  for (unsigned seed = 1; seed <= 8; ++seed) {
    const Motion flat = rhythmless(seed);
    const Motion rhythmic = [&flat](Joint joint, double t) {
      return flat(joint, t) + circling(kLeftWrist, 0.04, 2.2)(joint, t);
    };
    const double duration_s = seed % 2 == 0 ? 15 : 33;
    const std::string name = "left_wrist_peak_frequency_hz";
    EXPECT_TRUE(std::isnan(measures_of(puppet(flat, duration_s)).at(name))) << seed;
    EXPECT_NEAR(measures_of(puppet(rhythmic, duration_s)).at(name), 2.2, 0.03) << seed;
  }
}

TEST(Kinematics, TwoRhythmsOfEqualPowerGiveNeitherPeakNorMedian) {
  const Measures m = measures_of(puppet([](Joint joint, double t) {
    return circling(kLeftWrist, 0.09, 1)(joint, t) + circling(kLeftWrist, 0.03, 3)(joint, t);
  }));
  EXPECT_TRUE(std::isnan(m.at("left_wrist_peak_frequency_hz")));
  EXPECT_TRUE(std::isnan(m.at("left_wrist_median_frequency_hz")));
}

TEST(Kinematics, TheBandwidthGrowsWithoutLeapsAsATremorRisesFromTheNoise) {
  std::vector<double> bandwidths_hz;
  for (int step = 0; step <= 60; ++step) {
    const Motion motion = [step](Joint joint, double t) {
      return circling(kLeftWrist, 0.1, 0.5)(joint, t) +
             circling(kLeftWrist, 0.0002 * step, 5.5)(joint, t);
    };
    bandwidths_hz.push_back(
        measures_of(with_noise(puppet(motion, 16), 0.01)).at("left_wrist_bandwidth_hz"));
    EXPECT_LT(bandwidths_hz.back() - bandwidths_hz[std::max(step - 1, 0)], 0.5) << step;
  }
  EXPECT_LT(bandwidths_hz.front(), 2);
  EXPECT_GT(bandwidths_hz.back(), 5.5);
}

TEST(Kinematics, TheMostActiveStretchComesFirst) {
  const Kinematics result = analyse(puppet(bout, 60));
  ASSERT_EQ(result.active_stretches.size(), 2U);
  EXPECT_NEAR(result.active_stretches[0].start_s, 15, 0.5);
  EXPECT_NEAR(result.active_stretches[0].duration_s(), 10, 0.1);
  EXPECT_LE(result.active_stretches[1].end_s, result.active_stretches[0].start_s);
  EXPECT_NEAR(result.limb_activity[0].values[12 * 30], 2 * pi * 1.5 * 0.08 / 2, 0.005);
}

TEST(Kinematics, SpectraHoldTheMovementsPowerAboveTheNoise) {
  const Kinematics result = analyse(with_noise(puppet(circling(kLeftWrist, 0.1, 2)), 0.003));
  const double band_hz = result.frequencies_hz.back();
  ASSERT_EQ(result.spectra[1].name, "left_wrist");
  ASSERT_EQ(result.noise_spectrum.size(), result.frequencies_hz.size());
  EXPECT_NEAR(numeric::mean(result.spectra[1].values) * band_hz, 0.01, 0.0002);
  const double noise = result.measures[0].value.value();
  EXPECT_NEAR(numeric::mean(result.noise_spectrum) * 15 / (noise * noise), 1, 0.1);
}

TEST(Kinematics, NoMeasureSpansAGap) {
  // The wrist comes back somewhere else.
  const Motion moved = [](Joint joint, double t) {
    return circling(kLeftWrist, 0.05, 2)(joint, t) +
           Point{joint == kLeftWrist && t > 15 ? 0.3 : 0, 0};
  };
  const Measures m = measures_of(without(puppet(moved), {kLeftWrist}, {14.8, 15.2}));
  EXPECT_NEAR(m.at("left_wrist_speed_mean"), 2 * pi * 2 * 0.05, 0.003);
  EXPECT_NEAR(m.at("left_wrist_peak_frequency_hz"), 2, 0.02);
}

TEST(Kinematics, LegsSeenOnlyBrieflyGetNoNumbers) {
  const PoseTrack close_up =
      without(puppet(wriggling()), {kLeftKnee, kRightKnee, kLeftAnkle, kRightAnkle}, {4, 99});
  for (const auto& [name, value] : measures_of(close_up)) {
    EXPECT_EQ(
        std::isnan(value),
        needs_video(name) || std::regex_search(name, std::regex("leg|hip|knee|ankle|foot|^small")))
        << name;
  }
}

TEST(Kinematics, EveryMeasureIsNullWithoutData) {
  for (const int frames : {0, 1, 2, 30}) {
    const Kinematics result =
        measure_body_track(cleaning::to_body_track(puppet(wriggling(), frames / 30.0)));
    ASSERT_EQ(result.measures.size(), measure_catalogue().size());
    EXPECT_TRUE(std::ranges::none_of(result.measures,
                                     [](const Measure& m) { return m.value.has_value(); }));
    EXPECT_THAT(result.active_stretches, testing::IsEmpty());
  }
}

TEST(Kinematics, TheManualListsEveryMeasureWithItsUnit) {
  const std::string manual = read_text(KINFANT_MEASURES_MANUAL);
  const std::regex row(R"(\n\| `([^`]+)` \| ?([^|]*?) ?\|)");
  std::set<std::pair<std::string, std::string>> documented;
  for (auto it = std::sregex_iterator(manual.begin(), manual.end(), row);
       it != std::sregex_iterator(); ++it) {
    documented.emplace((*it)[1], (*it)[2]);
  }
  const std::regex joint("^(left|right)_(shoulder|elbow|wrist|hip|knee|ankle)");
  const std::regex region("^(left|right)_(hip|hand|foot)_small");
  const std::regex pair("^(arms|legs|(left|right)_arm_(left|right)_leg)");
  const std::regex limb("^(left|right)_(arm|leg)");
  std::set<std::pair<std::string, std::string>> catalogued;
  for (const MeasureInfo& info : measure_catalogue()) {
    const std::string name = std::regex_replace(
        std::regex_replace(info.name, region, "<region>_small"), joint, "<joint>");
    catalogued.emplace(std::regex_replace(std::regex_replace(name, pair, "<pair>"), limb, "<limb>"),
                       info.unit);
  }
  EXPECT_EQ(documented, catalogued);
}

PoseTrack mini_rgbd(std::string_view kind, int sequence) {
  return formats::read_pose_file(
             test_data() / fmt::format("minirgbd-{}/seq{:02}.csv", kind, sequence), {})
      .track;
}

TEST(RealInfants, AllAreAssessableAndTheTruthHasNextToNoFindings) {
  SKIP_WITHOUT_TEST_DATA();
  std::size_t finding_count = 0;
  for (int sequence = 1; sequence <= 12; ++sequence) {
    SCOPED_TRACE(sequence);
    const Assessment truth = cleaning::assess_track(mini_rgbd("truth", sequence), {});
    const Assessment tracked =
        cleaning::assess_track(mini_rgbd("openpose", sequence), {.min_usable_s = 5});
    EXPECT_GT(truth.usable_s, 29);
    finding_count += truth.findings.size();
    for (const Assessment* assessment : {&truth, &tracked}) {
      EXPECT_TRUE(assessment->assessable);
      for (const Measure& measure :
           measure_body_track(cleaning::to_body_track(assessment->trusted)).measures) {
        // OpenPose loses this infant's legs for a third of the time, as they kick.
        const bool lost = sequence == 12 && assessment == &tracked &&
                          std::regex_search(measure.name, std::regex("leg|hip|knee|ankle"));
        // Few infants keep a rhythm, and OpenPose's jitter hides small movements.
        if (!measure.name.ends_with("_frequency_hz") &&
            !(assessment == &tracked && measure.name.ends_with("_variety"))) {
          EXPECT_NE(measure.value.has_value(), needs_video(measure.name) || lost) << measure.name;
        }
      }
    }
  }
  EXPECT_LE(finding_count, 10U);
}

// The same poses in the order of `frames`, at 30 a second.
PoseTrack replayed(const PoseTrack& track, const std::vector<int>& frames) {
  PoseTrack copy = PoseTrack::at_rate(track.skeleton(), static_cast<int>(frames.size()), 30);
  for (int frame = 0; frame < copy.frame_count(); ++frame) {
    std::ranges::copy(track.pose(frames[frame]), copy.pose(frame).begin());
  }
  return copy;
}

TEST(RealInfants, MeanSpeedsSurviveReversalAndNoiseAndDoubleWithThePace) {
  SKIP_WITHOUT_TEST_DATA();
  std::vector<double> noise_errors;
  std::vector<double> pace_errors;
  for (int sequence = 1; sequence <= 12; sequence += 2) {
    const PoseTrack track = cleaning::assess_track(mini_rgbd("truth", sequence), {}).trusted;
    std::vector<int> backwards;
    std::vector<int> every_second;
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      backwards.push_back(track.frame_count() - 1 - frame);
      if (frame % 2 == 0) {
        every_second.push_back(frame);
      }
    }
    const double trunk_px = distance(track.middle(0, kLeftShoulder), track.middle(0, kLeftHip));
    const auto measure = [](const PoseTrack& t) {
      return measure_body_track(cleaning::to_body_track(t)).measures;
    };
    const auto original = measure(track);
    const auto reversed = measure(replayed(track, backwards));
    const auto noisy = measure(with_noise(track, 0.003 * trunk_px / kPuppetTrunkPx));
    const auto doubled = measure(replayed(track, every_second));
    for (std::size_t i = 0; i < original.size(); ++i) {
      if (original[i].name.ends_with("_speed_mean")) {
        const double speed = original[i].value.value();
        EXPECT_NEAR(reversed[i].value.value() / speed, 1, 0.002) << original[i].name;
        noise_errors.push_back(std::abs(noisy[i].value.value() / speed - 1));
        pace_errors.push_back(std::abs(doubled[i].value.value() / (2 * speed) - 1));
      }
    }
  }
  EXPECT_LT(numeric::median(noise_errors), 0.01);
  EXPECT_LT(numeric::median(pace_errors), 0.1);
}

TEST(RealInfants, ACloseUpSaysThatTheLegsAreOutOfView) {
  SKIP_WITHOUT_TEST_DATA();
  const PoseReadOptions options{.fps = 30, .picture_size = Point{1280, 720}};
  const Assessment result = cleaning::assess_track(
      formats::read_pose_file(test_data() / "pose-formats/openpose-infant-closeup", options).track,
      {.min_usable_s = 5});
  EXPECT_FALSE(result.assessable);
  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_EQ(result.findings[0].code, "joints_out_of_view");
  EXPECT_THAT(result.findings[0].message, testing::HasSubstr("hips, knees and ankles"));
}

}  // namespace
}  // namespace kinfant::kinematics
