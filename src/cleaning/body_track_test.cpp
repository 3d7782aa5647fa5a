#include "cleaning/body_track.h"

#include <gtest/gtest.h>

#include "support/errors.h"
#include "support/puppet.h"

namespace kinfant::cleaning {
namespace {

using enum Joint;

double worst_error(const PoseTrack& body, const Motion& motion) {
  double worst = 0;
  for (int frame = 0; frame < body.frame_count(); ++frame) {
    for (const Joint joint : kLimbJoints) {
      const Point expected = rest_position(joint) + motion(joint, body.time_s(frame));
      const double error = distance(body.position(frame, joint), expected);
      worst = error <= worst ? worst : error;
      if (std::isnan(worst)) {
        return worst;
      }
    }
  }
  return worst;
}

TEST(BodyTrack, RemovesAHandHeldCamerasShakeTurnAndZoom) {
  const PoseTrack filmed = warped(puppet(wriggling(), 10), kAlways, [](Point pixel, double t) {
    return (2 + std::sin(t)) * rotate(pixel, 2 + 0.1 * std::sin(9 * t)) + circle(30, 4, t);
  });
  EXPECT_LT(worst_error(to_body_track(filmed), wriggling()), 1e-9);
}

TEST(BodyTrack, KeepsTheRecordingsClockAndAWholeFractionOfItsRate) {
  for (const auto& [rate_hz, expected_hz] : std::vector<std::pair<double, double>>{
           {12, 12}, {25, 25}, {29.97, 29.97}, {50, 25}, {60, 30}, {240, 30}}) {
    std::vector<double> times_s = even_times(4, rate_hz);
    for (double& time_s : times_s) {
      time_s += 100;
    }
    const PoseTrack body = to_body_track(puppet(wriggling(), times_s));
    EXPECT_EQ(body.time_s(0), 100);
    EXPECT_NEAR(1 / body.median_step_s(), expected_hz, 1e-6);
    EXPECT_LT(distance(body.position(20, kLeftWrist),
                       rest_position(kLeftWrist) + wriggling()(kLeftWrist, body.time_s(20))),
              0.001);
  }
}

TEST(BodyTrack, BridgesABriefDropoutButNotALongOne) {
  const PoseTrack body = to_body_track(
      without(without(puppet(wriggling(), 10), {kLeftWrist}, {2, 2.1}), {kLeftWrist}, {5, 5.5}));
  EXPECT_LT(distance(body.position(61, kLeftWrist),
                     rest_position(kLeftWrist) + wriggling()(kLeftWrist, body.time_s(61))),
            0.01);
  EXPECT_FALSE(body.position(155, kLeftWrist).present());
  EXPECT_TRUE(body.position(155, kLeftElbow).present());
}

TEST(BodyTrack, LosingAHipDoesNotJerkTheLimbs) {
  const Motion shrugged = [](Joint joint, double time_s) {
    return Point{0, joint == kLeftShoulder && time_s > 6 ? -0.15 : 0};
  };
  const PoseTrack body = to_body_track(without(puppet(shrugged, 10), {kLeftHip}, {8, 9}));
  EXPECT_LT(distance(body.position(235, kLeftAnkle), body.position(245, kLeftAnkle)), 1e-9);
}

TEST(BodyTrack, IsEmptyOrMissingWhereThereIsNothingToGoBy) {
  EXPECT_EQ(to_body_track(puppet(wriggling(), 0)).frame_count(), 0);
  EXPECT_EQ(to_body_track(puppet(wriggling(), std::vector{3.0})).frame_count(), 1);
  const PoseTrack no_hips = without(puppet(wriggling(), 1), {kLeftHip, kRightHip}, kAlways);
  EXPECT_FALSE(to_body_track(no_hips).position(10, kLeftWrist).present());
}

TEST(BodyTrack, RefusesASpanPastTheLimit) {
  const PoseTrack track = puppet(wriggling(), {0, 0.03, 0.06, 1e9});
  EXPECT_THAT([&] { return to_body_track(track); }, FailsWith("limit is 7200 s"));
}

}  // namespace
}  // namespace kinfant::cleaning
