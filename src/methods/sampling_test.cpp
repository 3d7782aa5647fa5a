#include "methods/sampling.h"

#include <gtest/gtest.h>

#include "core/body_segments.h"

namespace kinfant::methods {
namespace {

TEST(BodyTrackAt, TakesSixBodyPartsThoughTheyAreNoJoints) {
  constexpr double kTrunkPx = 100;
  PoseTrack parts = PoseTrack::at_rate(segments_skeleton(), 121, 30);
  for (int frame = 0; frame < parts.frame_count(); ++frame) {
    parts.at(frame, kTrunkSegment) = keypoint_at({0, 0}, 1);
    parts.at(frame, kHeadSegment) = keypoint_at({0, -kHeadToTrunk * kTrunkPx}, 1);
    parts.at(frame, kFirstLimbSegment) = keypoint_at({0.1 * kTrunkPx * parts.time_s(frame), 0}, 1);
  }

  const PoseTrack body = body_track_at(parts, 20);

  ASSERT_EQ(body.frame_count(), 81);
  EXPECT_NEAR(body.at(41, kFirstLimbSegment).x, 0.1 * 41 / 20, 1e-6);
  EXPECT_NEAR(body.at(41, kHeadSegment).y, -0.5 - kHeadToTrunk, 1e-6);
  EXPECT_FALSE(body.at(41, kFirstLimbSegment + 1).present());
}

}  // namespace
}  // namespace kinfant::methods
