#include <gtest/gtest.h>

#include <algorithm>

#include "cleaning/body_track.h"
#include "kinematics/kinematics.h"
#include "kinfant/simulate.h"
#include "support/puppet.h"

namespace kinfant::kinematics {
namespace {

std::vector<Measure> with_intervals(const PoseTrack& trusted) {
  return measure_body_track(cleaning::to_body_track(trusted), {}, {.intervals = true}).measures;
}

Measure pick(const std::vector<Measure>& measures, std::string_view name) {
  return *std::ranges::find(measures, name, &Measure::name);
}

double width_of(const Measure& measure) {
  return measure.interval ? measure.interval->high - measure.interval->low : kMissing;
}

TEST(MeasureIntervals, HoldTheValueOfALongRecording) {
  int held = 0;
  int all = 0;
  for (int infant = 0; infant < 4; ++infant) {
    const PoseTrack whole =
        simulate({.seconds = 1200, .movement = static_cast<Movement>(infant), .infant = infant})
            .raw;
    const std::vector<Measure> truth = with_intervals(whole);
    for (int part = 0; part < 4; ++part) {
      PoseTrack track = PoseTrack::at_rate(whole.skeleton(), 30 * (part == 0 ? 180 : 60), 30);
      for (int frame = 0; frame < track.frame_count(); ++frame) {
        std::ranges::copy(whole.pose(9000 * part + frame), track.pose(frame).begin());
      }
      track = without(without_infant(track, {20, 24}), {Joint::kLeftWrist}, {40, 41});
      for (std::size_t i = 0; const auto& [name, value, interval] : with_intervals(track)) {
        const std::optional<double> expected = truth[i].value;
        if (!measure_catalogue()[i++].of_tracking && interval && expected) {
          ++all;
          held += interval->low <= *expected && *expected <= interval->high ? 1 : 0;
          EXPECT_TRUE(interval->low <= value && value <= interval->high) << name;
        }
      }
    }
  }
  EXPECT_GT(all, 16 * 85);
  EXPECT_NEAR(1.0 * held / all, 0.94, 0.04);
}

TEST(MeasureIntervals, ChangeNoValueAndWidenWithTheNoise) {
  const PoseTrack clean = puppet(wriggling(), 60);
  const std::vector<Measure> plain = measure_body_track(cleaning::to_body_track(clean)).measures;
  const std::vector<Measure> found = with_intervals(clean);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    EXPECT_NEAR(found[i].value.value_or(-9), plain[i].value.value_or(-9), 1e-9) << plain[i].name;
    EXPECT_FALSE(plain[i].interval);
  }
  const std::vector<Measure> noisy = with_intervals(with_noise(clean, 0.02));
  for (const char* name : {"left_wrist_speed_mean", "left_knee_angle_sd_deg"}) {
    EXPECT_GT(width_of(pick(noisy, name)), 2 * width_of(pick(found, name))) << name;
  }
}

TEST(MeasureIntervals, SidesDifferOnlyIfOneMovesMoreThroughout) {
  const auto sides_differ = [](Stretch faster) {
    const std::vector<Measure> measures = with_intervals(puppet(
        [=](Joint joint, double time_s) {
          const double burst =
              std::clamp(std::min(time_s - faster.start_s, faster.end_s - time_s), 0.0, 1.0);
          const double radius = joint == Joint::kLeftWrist ? 0.04 + 0.12 * burst : 0.04;
          return joint == Joint::kLeftWrist || joint == Joint::kRightWrist
                     ? circle(radius, 1, time_s)
                     : Point{0, 0};
        },
        60));
    return differ(pick(measures, "left_arm_speed_mean"), pick(measures, "right_arm_speed_mean"));
  };
  EXPECT_TRUE(sides_differ(kAlways));
  EXPECT_FALSE(sides_differ({11, 19}));
}

TEST(MeasureIntervals, AreNeverCertainOfAShareAndAbsentFromAFewSeconds) {
  EXPECT_GT(width_of(pick(with_intervals(puppet(wriggling(), 60)), "moving_share")), 0.01);
  const Measure brief = pick(with_intervals(puppet(wriggling(), 8)), "left_wrist_speed_mean");
  EXPECT_TRUE(brief.value && !brief.interval);
}

}  // namespace
}  // namespace kinfant::kinematics
