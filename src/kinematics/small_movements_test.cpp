#include "kinematics/small_movements.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "cleaning/body_track.h"
#include "cleaning/limb_ends.h"
#include "kinematics/kinematics.h"
#include "kinfant/simulate.h"
#include "support/puppet.h"

namespace kinfant::kinematics {
namespace {

double variety_at(const std::string& region, const PoseTrack& track,
                  const MotionSignal& motion = {}) {
  const std::vector<Measure> measures =
      measure_body_track(cleaning::to_body_track(track), {},
                         {cleaning::to_limb_end_track(motion, track)})
          .measures;
  return std::ranges::find(measures, region + std::string(kVarietySuffix), &Measure::name)
      ->value.value_or(kMissing);
}

TEST(SmallMovements, ACircleHasEveryDirectionAndALineTwo) {
  // Two turns a second make one in every span.
  const PoseTrack round = puppet(circling(Joint::kLeftKnee, 0.03, 2));
  EXPECT_NEAR(variety_at("left_hip_", round), 1, 0.02);
  EXPECT_EQ(variety_at("right_hip_", round), 0);
  EXPECT_NEAR(variety_at("", round), 1.0 / 6, 0.01);

  const PoseTrack line = puppet([](Joint joint, double time_s) {
    return Point{joint == Joint::kRightWrist ? circle(0.04, 2, time_s).x : 0, 0};
  });
  EXPECT_NEAR(variety_at("right_hand_", line), (2.0 - 1) / (8 - 1), 0.01);
}

TEST(SmallMovements, LargeMovementsAndHeavyNoiseGiveNoScoreAndLightNoiseZero) {
  EXPECT_TRUE(std::isnan(variety_at("left_hand_", puppet(circling(Joint::kLeftWrist, 0.2, 2)))));
  EXPECT_TRUE(std::isnan(variety_at("", with_noise(puppet(stillness()), 0.04))));
  for (const double memory_s : {0.0, 0.1, 1.0}) {
    EXPECT_LT(variety_at("", with_noise(puppet(stillness()), 0.008, memory_s)), 0.005) << memory_s;
  }
  EXPECT_TRUE(std::isnan(variety_at("", puppet(wriggling(), 30, 20))));
}

TEST(SmallMovements, FidgetsScoreAboveLivelierMovementAndNoiseAddsNothing) {
  std::vector<double> with;
  std::vector<double> without;
  for (int infant = 0; infant < 6; ++infant) {
    with.push_back(variety_at("", simulate({.seconds = 30, .infant = infant}).raw));
    SimulateOptions lively{
        .seconds = 30, .movement = Movement::kFidgetyAbsent, .infant = infant, .tempo = 1.55};
    without.push_back(variety_at("", simulate(lively).raw));
    lively.noise = 0.005;
    EXPECT_LT(variety_at("", simulate(lively).raw), without.back() + 0.02);
  }
  EXPECT_GT(std::ranges::min(with), std::ranges::max(without));
}

TEST(SmallMovements, AHandIsMeasuredByTheFlowNearestToIt) {
  const PoseTrack still = puppet(stillness());
  MotionSignal motion;
  for (int frame = 0; frame < still.frame_count(); ++frame) {
    const double time_s = still.time_s(frame);
    const auto hand = [](double at_s) { return kPuppetTrunkPx * circle(0.03, 2, at_s); };
    motion.samples.emplace_back().limb_ends[3] = {
        still.position(frame, Joint::kLeftWrist) + hand(time_s),
        30 * (hand(time_s) - hand(time_s - 1.0 / 30))};
    motion.samples.back().limb_ends[0] = {still.position(frame, Joint::kRightWrist), {0, 0}};
  }
  EXPECT_EQ(variety_at("left_hand_", still), 0);
  EXPECT_NEAR(variety_at("left_hand_", still, motion), 1, 0.02);
  EXPECT_EQ(variety_at("right_hand_", still, motion), 0);
  EXPECT_TRUE(std::isnan(variety_at("left_foot_", still, motion)));
}

}  // namespace
}  // namespace kinfant::kinematics
