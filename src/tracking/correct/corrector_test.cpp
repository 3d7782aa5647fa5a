#include "tracking/correct/corrector.h"

#include <gmock/gmock.h>

#include "tracking/correct/doubt.h"

namespace kinfant::tracking {
namespace {

/// Ten seconds of two wrists that sway. The network takes a cable for the left one from frame 140
/// to 160, and is less sure of it there.
class Correcting : public testing::Test {
 protected:
  using enum Joint;
  using enum TrackCorrection::Kind;

  static constexpr int kFrames = 300;
  static constexpr Point kCable = {600, 500};

  static Point true_place(Joint joint, int frame) {
    return {(joint == kLeftWrist ? 400 : 200) + 10 * std::sin(frame / 10.0), 300};
  }

  Correcting() {
    Observations& seen = observed.emplace_back(Point{1000, 1000});
    for (int frame = 0; frame < kFrames; ++frame) {
      Observation& now = seen.frames.emplace_back(track.time_s(frame), 100, frame % 3 == 0);
      for (const Joint joint : {kLeftWrist, kRightWrist}) {
        const Point from = true_place(joint, frame - 1);
        const Point to = true_place(joint, frame);
        const bool astray = joint == kLeftWrist && frame >= 140 && frame <= 160;
        now.flow.push_back({SmallPoint::of(midpoint(from, to)), SmallPoint::of(to - from)});
        if (now.keyframe) {
          now.peaks.push_back({joint, SmallPoint::of(astray ? kCable : to), astray ? 0.6F : 0.8F});
        }
      }
      now.flow.push_back({SmallPoint::of(kCable), {}});
    }
    const Solution solution = solve(seen);
    for (int frame = 0; frame < kFrames; ++frame) {
      for (const Joint joint : {kLeftWrist, kRightWrist}) {
        track.at(frame, joint) = rounded(solution[joint][frame].keypoint());
      }
    }
  }

  [[nodiscard]] PoseTrack corrected(const std::vector<TrackCorrection>& corrections) const {
    return Corrector(track, observed, closed).corrected(corrections);
  }

  /// The frames in which the first track's joint is not exactly the second's `other`.
  static std::vector<int> differences(const PoseTrack& a, Joint joint, const PoseTrack& b,
                                      Joint other) {
    std::vector<int> frames;
    for (int frame = 0; frame < kFrames; ++frame) {
      const Point one = a.position(frame, joint);
      const Point two = b.position(frame, other);
      if (one.present() != two.present() || distance(one, two) > 0) {
        frames.push_back(frame);
      }
    }
    return frames;
  }

  PoseTrack track = PoseTrack::at_rate(Skeleton({"left_wrist", "right_wrist"}), kFrames, 30);
  std::vector<Observations> observed;
  std::vector<bool> closed = std::vector<bool>(kFrames);
  TrackCorrection mend = {kPlace, kLeftWrist, 151, {}, true_place(kLeftWrist, 151)};
};

TEST_F(Correcting, OnePointMendsTheWholeMistakeAndNoOtherJoint) {
  ASSERT_LT(distance(track.position(150, kLeftWrist), kCable), 5);
  const PoseTrack mended = corrected({mend});
  for (int frame = 0; frame + 3 < kFrames; ++frame) {
    EXPECT_LT(distance(mended.position(frame, kLeftWrist), true_place(kLeftWrist, frame)), 3)
        << frame;
  }
  EXPECT_EQ(distance(mended.position(151, kLeftWrist), mend.position), 0);
  EXPECT_THAT(differences(mended, kRightWrist, track, kRightWrist), testing::IsEmpty());
}

TEST_F(Correcting, WithoutObservationsOnlyItsOwnFrameChanges) {
  observed.clear();
  EXPECT_THAT(differences(corrected({mend}), kLeftWrist, track, kLeftWrist),
              testing::ElementsAre(151));
}

TEST_F(Correcting, EachAppliesToWhatTheEarlierOnesGave) {
  const TrackCorrection swap = {kSwap, kRightWrist, 20, 22};
  const TrackCorrection hide = {kHide, kLeftWrist, 21};
  const PoseTrack swapped = corrected({swap});
  EXPECT_THAT(differences(swapped, kLeftWrist, track, kLeftWrist),
              testing::ElementsAre(20, 21, 22));
  EXPECT_EQ(swapped.at(20, kLeftWrist).x, track.at(20, kRightWrist).x);
  EXPECT_THAT(differences(corrected({swap, swap}), kLeftWrist, track, kLeftWrist),
              testing::IsEmpty());
  EXPECT_FALSE(corrected({swap, hide}).at(21, kLeftWrist).present());
  EXPECT_TRUE(corrected({swap, hide}).at(21, kRightWrist).present());
  EXPECT_FALSE(corrected({hide, swap}).at(21, kRightWrist).present());
}

TEST_F(Correcting, APointWithinASwapLeavesTheOtherLimbOutsideIt) {
  const PoseTrack mended = corrected(
      {{kSwap, kLeftWrist, 40, 50}, {kPlace, kLeftWrist, 42, {}, true_place(kLeftWrist, 42)}});
  EXPECT_THAT(differences(mended, kRightWrist, track, kRightWrist),
              testing::Each(testing::AllOf(testing::Ge(40), testing::Le(50))));
}

TEST_F(Correcting, ASwapIsPassedOverByATrackerThatHasTheSidesRight) {
  const std::vector<TrackCorrection> swap =
      Corrector(track, observed, closed).anchored({}, {{kSwap, kLeftWrist, 20, 60}});
  const PoseTrack swapped = corrected(swap);
  EXPECT_EQ(differences(swapped, kLeftWrist, track, kLeftWrist).size(), 41);
  track = swapped;
  track.at(30, kLeftWrist).x += 5;
  EXPECT_THAT(differences(corrected(swap), kLeftWrist, track, kLeftWrist), testing::IsEmpty());
  // It can still be swapped back.
  const Corrector corrector(track, observed, closed);
  EXPECT_EQ(corrector.in_force(corrector.anchored(swap, {{kSwap, kLeftWrist, 20, 60}})).size(), 1);
}

TEST_F(Correcting, WhatWasSolvedBeforeChangesNoAnswer) {
  Corrector corrector(track, observed, closed);
  const TrackCorrection far = {kPlace, kLeftWrist, 50, {}, {900, 900}};
  EXPECT_EQ(corrector.corrected(std::vector{mend, far}).at(50, kLeftWrist).x, 900);
  EXPECT_THAT(
      differences(corrector.corrected({&mend, 1}), kLeftWrist, corrected({mend}), kLeftWrist),
      testing::IsEmpty());
  EXPECT_THAT(differences(corrector.corrected({}), kLeftWrist, track, kLeftWrist),
              testing::IsEmpty());
}

TEST_F(Correcting, PassesOverJointsAndFramesThatTheTrackLacks) {
  closed[151] = true;
  const Corrector corrector(track, observed, closed);
  EXPECT_FALSE(corrector.applies(mend));
  EXPECT_FALSE(corrector.applies({kHide, kNose, 0}));
  EXPECT_FALSE(corrector.applies({kHide, kLeftWrist, kFrames}));
  EXPECT_TRUE(corrector.applies({kHide, kLeftWrist, 151, 2 * kFrames}));
  EXPECT_THAT(differences(corrected({mend}), kLeftWrist, track, kLeftWrist), testing::IsEmpty());
}

TEST_F(Correcting, AMirrorImageIsMendedAlike) {
  const Observations mirrored = flipped(observed.front());
  const std::vector<FixedPoint> point = {{151, {999 - mend.position.x, mend.position.y}}};
  const std::vector<JointEstimate> path = JointSolver(mirrored).solve(kRightWrist, point);
  const PoseTrack mended = corrected({mend});
  for (int frame = 0; frame + 3 < kFrames; ++frame) {
    EXPECT_NEAR(999 - path[frame].position.x, mended.at(frame, kLeftWrist).x, 0.01) << frame;
  }
}

TEST_F(Correcting, TheMistakeIsTheFirstMomentOfferedAndAPersonsPointIsNeverUncertain) {
  const std::vector<DoubtfulMoment> moments =
      doubtful_moments(track, doubts_of(track, observed, {}), {});
  ASSERT_FALSE(moments.empty());
  EXPECT_EQ(moments.front().joint, kLeftWrist);
  EXPECT_NEAR(moments.front().frame, 150, 15);

  // Where a person puts it, the network has nothing.
  const PoseTrack mended = corrected({mend});
  EXPECT_GT(doubts_of(mended, observed, {})[kLeftWrist][151], kUncertain);
  EXPECT_EQ(doubts_of(mended, observed, {&mend, 1})[kLeftWrist][151], 0);
  EXPECT_LT(doubts_of(mended, observed, {&mend, 1})[kLeftWrist][250], 0.1);
}

}  // namespace
}  // namespace kinfant::tracking
