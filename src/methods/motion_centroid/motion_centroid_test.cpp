#include <gmock/gmock.h>

#include <numbers>

#include "core/body_segments.h"
#include "methods/test_support.h"

namespace kinfant::methods {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

constexpr int kFrames = 600;

/// Six parts with a trunk of 100 pixels, turned on their side. The left arm circles at 1 Hz.
PoseTrack circling_centroid(double radius_px) {
  PoseTrack track = PoseTrack::at_rate(segments_skeleton(), kFrames, 30);
  for (int frame = 0; frame < kFrames; ++frame) {
    SegmentPoints segments = {
        {{100 * kHeadToTrunk, 0}, {0, 0}, {30, 60}, {30, -60}, {-90, 30}, {-90, -30}}};
    segments[2] = segments[2] + rotate({radius_px, 0}, 2 * std::numbers::pi * track.time_s(frame));
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      track.at(frame, segment) = keypoint_at(segments[segment], 1);
    }
  }
  return track;
}

/// Every other frame is still. In the rest, the centre hops between two places.
std::vector<MotionSample> hopping(double apart_px) {
  std::vector<MotionSample> samples(kFrames, {.quantity = 0});
  for (int frame = 0; frame < kFrames; frame += 2) {
    samples[frame] = {.quantity = 0.02, .centroid = {frame % 4 == 0 ? apart_px : 0, 7}};
  }
  return samples;
}

ReadyMethod trained_on(bool video, const std::vector<std::string>& settings = {}) {
  return make_method(choose_methods({"motion-centroid"}, settings).front(),
                     offered_by(segments_skeleton(), video));
}

TEST(MotionCentroid, OfAVideoIsTheSpreadOfItsCentreInTrunkLengths) {
  const Features features =
      whole_features(trained_on(true, {"predictor=combined"}), circling_centroid(0), hopping(60));

  EXPECT_THAT(features.values.values,
              ElementsAre(FloatNear(0.3, 0.001), FloatNear(0.01, 1e-6), FloatNear(0.01, 1e-4)));
}

TEST(MotionCentroid, OfPosesFollowsTheOnlyLimbThatMoves) {
  const Features features =
      whole_features(trained_on(false, {"predictor=combined"}), circling_centroid(20));

  const double mean_speed = 2 * std::numbers::pi * 0.2 / 4;
  EXPECT_THAT(
      features.values.values,
      ElementsAre(FloatNear(0.2, 0.002), FloatNear(mean_speed, 0.005), FloatNear(0, 0.002)));
}

TEST(MotionCentroid, OfPosesTakesAVideosJointsAndNotItsFrameDifferences) {
  EXPECT_THAT(whole_features(trained_on(false), circling_centroid(20), hopping(60)).values.values,
              ElementsAre(FloatNear(0.2, 0.002)));
}

TEST(MotionCentroid, GivesNoScoreWithoutTheFrameDifferencesItLearnedFromOrWithoutMovement) {
  EXPECT_THAT(whole_features(trained_on(true), circling_centroid(20)).why_empty,
              HasSubstr("no motion.csv"));
  EXPECT_THAT(whole_features(trained_on(false), circling_centroid(0)).why_empty,
              HasSubstr("Too few frames"));
}

TEST(MotionCentroid, LearnsAThresholdMidwayBetweenMirroredClasses) {
  const ReadyMethod ready = trained_on(true);
  const auto with_csd = [&](double csd) {
    return whole_features(ready, circling_centroid(0), hopping(200 * csd));
  };
  const std::array training = {with_csd(0.2), with_csd(0.3), with_csd(0.4), with_csd(0.5)};
  std::vector<Example> examples(4);
  for (int i = 0; i < 4; ++i) {
    examples[i] = {&training[i], i / 2, i, i};
  }

  const NamedArrays arrays = ready.method->fit(examples, {});

  const std::unique_ptr<Predictor> predictor = ready.method->load(arrays, 2);
  EXPECT_LT(predictor->predict(with_csd(0.345), {}).class_scores[1], 0.5);
  EXPECT_GT(predictor->predict(with_csd(0.355), {}).class_scores[1], 0.5);
}

}  // namespace
}  // namespace kinfant::methods
