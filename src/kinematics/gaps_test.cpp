// What gaps in a joint's track do to the measures.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <regex>

#include "cleaning/assess.h"
#include "cleaning/body_track.h"
#include "formats/read_pose_file.h"
#include "kinematics/kinematics.h"
#include "numeric/statistics.h"
#include "support/files.h"
#include "support/puppet.h"

namespace kinfant::kinematics {
namespace {

using enum Joint;
using std::numbers::pi;
using testing::Contains;
using testing::IsNan;
using testing::Not;

const std::vector<Joint> left_leg = {kLeftKnee, kLeftAnkle};
const std::vector<Joint> right_leg = {kRightKnee, kRightAnkle};

struct Measured {
  std::map<std::string, double> values;  // NaN for null.
  std::vector<std::string> codes;

  explicit Measured(const PoseTrack& raw) {
    const Assessment assessment = cleaning::assess_track(raw, {});
    for (const Measure& measure :
         measure_body_track(cleaning::to_body_track(assessment.trusted)).measures) {
      values[measure.name] = measure.value.value_or(kMissing);
    }
    for (const Finding& finding : assessment.findings) {
      codes.push_back(finding.code);
    }
  }

  double operator[](const std::string& name) const { return values.at(name); }
};

// The tracker doubts the joints, but still gives a place for them.
PoseTrack doubted(PoseTrack track, const std::vector<Joint>& joints,
                  const std::function<bool(double time_s)>& when) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Joint joint : joints) {
      track.at(frame, joint).confidence *= when(track.time_s(frame)) ? 0.05 : 1;
    }
  }
  return track;
}

PoseTrack with_random_gaps(PoseTrack track, const std::vector<Joint>& joints, int count,
                           double length_s, unsigned seed) {
  std::mt19937 generator(seed);
  std::uniform_real_distribution<double> start_s(0, track.duration_s() - length_s);
  for (int gap = 0; gap < count; ++gap) {
    const double from_s = start_s(generator);
    track = without(std::move(track), joints, {from_s, from_s + length_s});
  }
  return track;
}

constexpr double kKickS = 1;
constexpr double kPeriodS = 4;
constexpr double kKickReach = 0.4;  // Of the ankle, which goes there and back in each kick.
constexpr double kAnkleSpeed = 2 * kKickReach / kPeriodS;

// From 0 to 1 during a kick, and negative outside one.
double kick_phase(double time_s) {
  const double since_s = std::fmod(time_s, kPeriodS) - 1.5;
  return since_s >= 0 && since_s < kKickS ? since_s / kKickS : -1;
}

double lift(double time_s) {
  return kick_phase(time_s) < 0 ? 0 : std::pow(std::sin(pi * kick_phase(time_s)), 2);
}

// The legs kick alike, the right one `lag_s` later, while the arms wriggle.
PoseTrack kicking(double rate_hz = 30, double lag_s = 0, double noise = 0.002) {
  const Motion motion = [lag_s](Joint joint, double t) {
    if (joint < kLeftKnee) {
      return wriggling()(joint, t);
    }
    const bool left = joint == kLeftKnee || joint == kLeftAnkle;
    const double reach = joint >= kLeftAnkle ? kKickReach : kKickReach / 2;
    return Point{0, -reach * lift(left ? t : t + kPeriodS - lag_s)};
  };
  return with_noise(puppet(motion, 60, rate_hz), noise);
}

void expect_left_leg_unmeasured(const Measured& m) {
  for (const std::string name :
       {"left_ankle_speed_mean", "left_knee_speed_p95", "left_leg_speed_mean",
        "left_leg_moving_share", "left_hip_angle_range_deg", "left_knee_angle_sd_deg",
        "legs_asymmetry", "legs_synchrony", "left_arm_left_leg_synchrony"}) {
    EXPECT_THAT(m[name], IsNan()) << name;
  }
}

TEST(Gaps, ALegThatIsLostInEveryKickHasNoMeasuresAndTheOtherKeepsItsOwn) {
  const std::map<std::string, std::function<bool(double)>> losses = {
      {"above a speed", [](double t) { return std::abs(lift(t + 0.01) - lift(t)) > 0.012; }},
      {"when lifted", [](double t) { return lift(t) > 0.3; }},
      {"at the top", [](double t) { return lift(t) > 0.8; }},
      {"for the whole kick", [](double t) { return kick_phase(t) >= 0; }}};
  for (const auto& [rate_hz, lag_s] : {std::pair{15.0, 0.0}, {30, 0}, {30, 2}, {120, 0}}) {
    const PoseTrack track = kicking(rate_hz, lag_s);
    const Measured whole(track);
    for (const auto& [form, lost] : losses) {
      SCOPED_TRACE(fmt::format("{} at {} Hz with a lag of {} s", form, rate_hz, lag_s));
      const Measured m(doubted(track, left_leg, lost));
      expect_left_leg_unmeasured(m);
      EXPECT_THAT(m.codes, Contains(testing::AnyOf("lost_in_movement", "gaps_may_mislead")));
      for (const std::string name : {"right_ankle_speed_mean", "right_hip_angle_range_deg"}) {
        EXPECT_NEAR(m[name] / whole[name], 1, 0.005) << name;
      }
    }
  }
}

TEST(Gaps, BothLegsCanBeLostInMovement) {
  const auto lifted = [](double t) { return lift(t) > 0.3; };
  const Measured m(doubted(doubted(kicking(), left_leg, lifted), right_leg, lifted));
  expect_left_leg_unmeasured(m);
  EXPECT_THAT(m["right_leg_speed_mean"], IsNan());
  EXPECT_THAT(m.codes, Contains("lost_in_movement"));
  EXPECT_NEAR(m["moving_share"], 1, 0.01);  // The arms leave no doubt of that.
}

TEST(Gaps, TheMovingShareIsNullIfOnlyTheLostLimbMoves) {
  const Motion motion = [](Joint joint, double t) {
    return Point{0, joint == kLeftAnkle ? -kKickReach * lift(t) : 0};
  };
  const PoseTrack track = with_noise(puppet(motion, 60), 0.002);
  EXPECT_THAT(Measured(track)["moving_share"], Not(IsNan()));
  const Measured m(doubted(track, {kLeftAnkle}, [](double t) { return lift(t) > 0.5; }));
  EXPECT_THAT(m["moving_share"], IsNan());
}

TEST(Gaps, ThoseThatAreUnrelatedToMovementSeldomCostAMeasure) {
  const PoseTrack track = kicking(30, 0, 0);
  std::vector<double> ratios;
  for (const auto& [count, length_s] : {std::pair{100, 0.1}, {20, 0.4}, {3, 3.0}}) {
    for (unsigned seed = 1; seed <= 8; ++seed) {
      const Measured m(with_random_gaps(track, left_leg, count, length_s, seed));
      ratios.push_back(m["left_ankle_speed_mean"] / kAnkleSpeed);
      EXPECT_FALSE(std::abs(ratios.back() - 1) > 0.2) << count << " gaps, seed " << seed;
      EXPECT_FALSE(std::abs(m["legs_asymmetry"]) > 0.03) << count << " gaps, seed " << seed;
    }
  }
  // Chance puts one set of gaps in fifty on the kicks.
  EXPECT_GE(numeric::count_present(ratios), 23);
  EXPECT_NEAR(numeric::mean(ratios), 1, 0.03);
}

TEST(Gaps, TheWayAcrossAFewGapsCountsTowardsTheMeanSpeed) {
  // The leg is lost for 3% of the time, which holds a fifth of its path: on its way up, 6 times.
  const Measured m(doubted(kicking(30, 0, 0), left_leg, [](double t) {
    return t < 6 * kPeriodS && kick_phase(t) > 0.1 && kick_phase(t) < 0.4;
  }));
  EXPECT_NEAR(m["left_ankle_speed_mean"] / kAnkleSpeed, 1, 0.05);
  EXPECT_NEAR(m["legs_asymmetry"], 0, 0.01);
}

// Both legs circle alike, and from 21 s on also bend by `depth`.
PoseTrack bending(double depth = 0.1) {
  return puppet([depth](Joint joint, double t) {
    const double side = rest_position(joint).x > 0 ? 1 : -1;
    const Point round = circle(0.08, 1, t);
    const double bend = depth * std::clamp((t - 21) / 6, 0.0, 1.0);
    return joint >= kLeftKnee ? Point{side * round.x, round.y - bend} : wriggling()(joint, t);
  });
}

TEST(Gaps, TheSidesAreMeasuredInTheSameFrames) {
  const Measured whole(bending());
  const Measured m(without(bending(), left_leg, {20, 30}));
  EXPECT_LT(m["left_hip_angle_range_deg"], 0.9 * whole["left_hip_angle_range_deg"]);
  for (const auto& [name, left] : m.values) {
    if (std::regex_search(name, std::regex("^left_(leg|hip|knee|ankle)"))) {
      EXPECT_NEAR(left, m["right" + name.substr(4)], 1e-6) << name;
    }
  }
}

TEST(Gaps, ASideThatMissesMostOfTheOthersRangeIsNotComparedWithIt) {
  const Measured m(without(bending(0.3), left_leg, {20, 30}));
  expect_left_leg_unmeasured(m);
  EXPECT_NEAR(m["right_hip_angle_range_deg"], Measured(bending(0.3))["right_hip_angle_range_deg"],
              1e-6);
  EXPECT_THAT(m.codes, Contains(testing::AnyOf("lost_in_movement", "gaps_may_mislead")));
}

TEST(Gaps, ASideThatIsNeverSeenCostsTheOtherNothing) {
  const Measured whole(bending());
  const Measured m(without(bending(), left_leg, kAlways));
  expect_left_leg_unmeasured(m);
  for (const std::string name : {"right_hip_angle_range_deg", "right_leg_speed_mean"}) {
    EXPECT_NEAR(m[name], whole[name], 1e-6) << name;
  }
}

TEST(Gaps, SidesThatAreSeenAtDifferentTimesAreNotCompared) {
  const Measured m(without(without(bending(), left_leg, {12, 30}), right_leg, {0, 12}));
  expect_left_leg_unmeasured(m);
  EXPECT_NEAR(m["right_ankle_speed_mean"], 2 * pi * 0.08, 0.01);
  EXPECT_THAT(m.codes, Contains("gaps_may_mislead"));
}

TEST(Gaps, AHiddenHipCostsNoAngle) {
  const double range_deg = Measured(bending())["left_hip_angle_range_deg"];
  const Measured m(without(bending(), {kLeftHip}, {20, 30}));
  EXPECT_NEAR(m["left_hip_angle_range_deg"], range_deg, 0.1);
}

// Without the left leg in the `share` of the frames in which its ankle is fastest.
PoseTrack lost_when_fastest(PoseTrack track, double share) {
  std::vector<double> steps(track.frame_count(), 0);
  for (int frame = 2; frame + 2 < track.frame_count(); ++frame) {
    steps[frame] =
        distance(track.position(frame - 2, kLeftAnkle), track.position(frame + 2, kLeftAnkle));
  }
  const double limit = numeric::quantile(steps, 1 - share);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Joint joint : left_leg) {
      track.at(frame, joint) = steps[frame] > limit ? Keypoint{} : track.at(frame, joint);
    }
  }
  return track;
}

TEST(RealInfants, GapsCostALegItsMeasuresIfTheyFollowItsMovement) {
  SKIP_WITHOUT_TEST_DATA();
  const std::string name = "left_ankle_speed_mean";
  std::vector<double> errors;
  for (int sequence = 1; sequence <= 12; ++sequence) {
    SCOPED_TRACE(sequence);
    const PoseTrack track =
        formats::read_pose_file(test_data() / fmt::format("minirgbd-truth/seq{:02}.csv", sequence),
                                {})
            .track;
    const double speed = Measured(track)[name];
    const Measured lost(lost_when_fastest(track, 0.2));
    expect_left_leg_unmeasured(lost);
    EXPECT_THAT(lost.codes, Contains("lost_in_movement"));
    EXPECT_NEAR(Measured(lost_when_fastest(track, 0.03))[name] / speed, 1, 0.15);
    const Measured random(with_random_gaps(track, left_leg, 10, 0.5, sequence));
    errors.push_back(std::abs(random[name] / speed - 1));
  }
  EXPECT_GE(numeric::count_present(errors), 11);
  EXPECT_LT(numeric::median(errors), 0.06);
}

}  // namespace
}  // namespace kinfant::kinematics
