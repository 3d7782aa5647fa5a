#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "core/body_segments.h"
#include "core/error.h"
#include "drawing/skeleton_video.h"
#include "sharing/covered_video.h"
#include "sharing/shown_frames.h"
#include "support/puppet.h"
#include "support/videos.h"

namespace kinfant::sharing {
namespace {

using enum Joint;
using testing::Each;
using testing::ElementsAre;

constexpr double kTrunkPx = 40;
constexpr Point kTrunkCentre{70, 100};
const cv::Size kPicture(240, 180);
const cv::Point kHeadCentre(70, 64);
const cv::Point kBelly(70, 104);
const cv::Rect kNameCard(190, 10, 40, 30);

/// Six seconds at 10 frames a second, left of the picture's middle.
PoseTrack still_infant() {
  const PoseTrack track =
      drawing::moved(puppet(stillness(), 6, 10), kTrunkPx / kPuppetTrunkPx, {0, 0});
  return drawing::moved(track, 1, kTrunkCentre - segment_centres(track, 0)[kTrunkSegment]);
}

TEST(InfantPlace, TheHeadIsNotTrackedWithoutItsPointsOrATrunkOrWhereTheyDisagree) {
  PoseTrack track =
      without(still_infant(), {kNose, kLeftEye, kRightEye, kLeftEar, kRightEar}, {0.05, 0.15});
  track.at(2, kLeftHip) = {};
  for (const Joint joint : {kNose, kLeftEye, kRightEye, kLeftEar, kRightEar}) {
    track.at(3, joint).y += 2 * kTrunkPx;  // At the hips' end.
  }
  const InfantPlaces places = places_of(track);
  EXPECT_TRUE(places[0]);
  EXPECT_FALSE(places[1] || places[2] || places[3]);
}

TEST(InfantPlace, ATrunkThatTheTrackerShrinksLeavesTheCoverAsLarge) {
  PoseTrack track = still_infant();
  for (Keypoint& point : track.pose(1)) {
    point = keypoint_at(kTrunkCentre + 0.7 * (point.position() - kTrunkCentre), 1);
  }
  const InfantPlaces places = places_of(track);
  EXPECT_GE(places[1]->head.radius, 0.6 * kTrunkPx);
}

/// Frames an eighth of a second apart, so that all times are exact.
class ShownFrames : public testing::Test {
 protected:
  std::vector<int> hidden(const std::map<int, Sight>& odd_looks) const {
    std::map<int, Sight> looks = odd_looks;
    for (const int frame : frames_to_check(times_s, places)) {
      looks.try_emplace(frame, Sight::kInfantAlone);
    }
    const std::vector<bool> shown = shown_frames(times_s, places, looks);
    std::vector<int> frames;
    for (int frame = 0; frame < std::ssize(shown); ++frame) {
      frames.insert(frames.end(), shown[frame] ? 0 : 1, frame);
    }
    return frames;
  }

  std::vector<double> times_s = even_times(10, 8);
  InfantPlaces places = InfantPlaces(times_s.size(), InfantPlace{});
};

TEST_F(ShownFrames, ALostHeadHidesAQuarterOfASecondOnEachSideAndBothEdgesAreChecked) {
  places[20].reset();
  EXPECT_THAT(hidden({}), ElementsAre(18, 19, 20, 21, 22));
  EXPECT_THAT(frames_to_check(times_s, places),
              ElementsAre(0, 8, 16, 17, 23, 31, 39, 47, 55, 63, 71, 79));
}

TEST_F(ShownFrames, ADoubtHidesUpToTheNextLooksAndSomeoneElseTwoSecondsOnEachSide) {
  const std::vector<int> doubted = hidden({{40, Sight::kUnconfirmed}});
  EXPECT_EQ(doubted.front(), 33);
  EXPECT_EQ(doubted.size(), 15);
  const std::vector<int> accompanied = hidden({{40, Sight::kSomeoneElse}});
  EXPECT_EQ(accompanied.front(), 24);
  EXPECT_EQ(accompanied.size(), 33);
}

TEST_F(ShownFrames, NothingIsShownWithoutLooks) {
  EXPECT_THAT(shown_frames(times_s, places, {}), Each(false));
}

/// Sees the infant in crops near it, and `other` in the rest.
class ScriptedEstimator : public tracking::Estimator {
 public:
  ScriptedEstimator() { std::ranges::copy(still_infant().pose(0), infant.begin()); }

  Pose estimate(const video::Picture& /*picture*/, const tracking::Crop& crop) const override {
    return crop.centre.x < 0.5 * kPicture.width ? infant : other;
  }
  Skeleton skeleton() const override { return Skeleton::coco17(); }

  void add_other(double body_score, double face_score) {
    for (int joint = 0; joint < kJointCount; ++joint) {
      other[joint] = keypoint_at(infant[joint].position() + Point{110, 0},
                                 joint <= static_cast<int>(kRightEar) ? face_score : body_score);
    }
  }

  Pose infant;
  Pose other;
};

/// A green picture, in which all that must not be seen is red.
cv::Mat scene() {
  cv::Mat rgb(kPicture, CV_8UC3, cv::Scalar(0, 200, 0));
  cv::circle(rgb, kHeadCentre, 0.45 * kTrunkPx, {255, 0, 0}, cv::FILLED);
  rgb(kNameCard) = cv::Scalar(255, 0, 0);
  return rgb;
}

Sight look_with(const ScriptedEstimator& estimator) {
  system::WorkerPool pool(1);
  return second_look(video::Picture::from_rgb(scene()), *places_of(still_infant())[0], estimator,
                     pool);
}

TEST(SecondLook, FindsABodyWithoutAFaceAndAFaceWithoutABody) {
  ScriptedEstimator estimator;
  estimator.add_other(0.1, 0.1);
  EXPECT_EQ(look_with(estimator), Sight::kInfantAlone);
  estimator.add_other(0.5, 0.1);
  EXPECT_EQ(look_with(estimator), Sight::kSomeoneElse);
  estimator.add_other(0.1, 0.9);
  EXPECT_EQ(look_with(estimator), Sight::kSomeoneElse);
}

TEST(SecondLook, DoesNotConfirmAnInfantThatLiesTheOtherWayRound) {
  ScriptedEstimator estimator;
  for (Keypoint& point : estimator.infant) {
    point = keypoint_at(2 * kTrunkCentre - point.position(), 0.5);
  }
  EXPECT_EQ(look_with(estimator), Sight::kUnconfirmed);
}

class CoveredVideo : public testing::Test {
 protected:
  void film(const cv::Mat& rgb, int frames = 60) const {
    video::VideoWriter writer(request.source, {.size = kPicture, .rate_hz = 10, .comment = "Anna"});
    for (int frame = 0; frame < frames; ++frame) {
      writer.write(rgb);
    }
    writer.finish();
  }

  /// Also checks that no frame has any red.
  WholeVideo covered(const PoseTrack& track) {
    share = write_covered_video(track, estimator, request, {});
    WholeVideo video = read_whole(request.output);
    for (int frame = 0; frame < std::ssize(video.pictures); ++frame) {
      cv::Mat red;
      cv::inRange(video.rgb(frame), cv::Scalar(150, 0, 0), cv::Scalar(255, 60, 60), red);
      EXPECT_EQ(cv::countNonZero(red), 0) << frame;
    }
    return video;
  }

  static bool shows_body(const WholeVideo& video, int frame) {
    return video.rgb(frame).at<cv::Vec3b>(kBelly)[1] > 150;
  }

  TempFolder folder;
  CoveredVideoRequest request{.source = folder / "in.mp4", .output = folder / "out.mp4"};
  ScriptedEstimator estimator;
  double share = 0;
};

TEST_F(CoveredVideo, ShowsTheBodyOnlyWhileTheHeadIsTrackedAndEndsWithThePoses) {
  film(scene(), 70);
  const WholeVideo video = covered(without_infant(still_infant(), {0, 1.95}));
  ASSERT_EQ(video.times_s.size(), 60);
  for (int frame = 0; frame < 60; ++frame) {
    EXPECT_EQ(shows_body(video, frame), frame >= 22) << frame;
  }
  EXPECT_DOUBLE_EQ(share, 38.0 / 60);
  EXPECT_EQ(video.info.comment, "");
}

TEST_F(CoveredVideo, HidesCardsBesideTheTrunkAndBetweenTheLegs) {
  const PoseTrack track = still_infant();
  // Red is all that lies more than a quarter of a trunk length from the bones.
  cv::Mat rgb(kPicture, CV_8UC3, cv::Scalar(255, 0, 0));
  const cv::Scalar green(0, 200, 0);
  const auto pixel = [&](Joint joint) {
    return cv::Point(cvRound(track.position(0, joint).x), cvRound(track.position(0, joint).y));
  };
  const std::vector trunk = {pixel(kLeftShoulder), pixel(kRightShoulder), pixel(kRightHip),
                             pixel(kLeftHip)};
  cv::fillConvexPoly(rgb, trunk, green);
  cv::polylines(rgb, trunk, true, green, kTrunkPx / 2);
  for (const Limb& limb : kLimbs) {
    cv::polylines(rgb, std::vector{pixel(limb.proximal), pixel(limb.middle), pixel(limb.distal)},
                  false, green, kTrunkPx / 2);
    cv::circle(rgb, pixel(limb.distal), 0.35 * kTrunkPx, green, cv::FILLED);  // A hand or a foot.
  }
  film(rgb);
  EXPECT_TRUE(shows_body(covered(track), 30));
}

TEST_F(CoveredVideo, FlipsAMirrorImageToLieUnderItsPoses) {
  cv::Mat mirrored;
  cv::flip(scene(), mirrored, 1);
  film(mirrored);
  request.mirror = true;
  EXPECT_TRUE(shows_body(covered(still_infant()), 30));
}

TEST_F(CoveredVideo, CoversTheHeadOfTheFlowTrackersParts) {
  film(scene());
  const PoseTrack joints = still_infant();
  PoseTrack parts(segments_skeleton(), joints.times_s());
  for (int frame = 0; frame < parts.frame_count(); ++frame) {
    for (int part = 0; part < kSegmentCount; ++part) {
      parts.at(frame, part) = keypoint_at(segment_centres(joints, frame)[part], 1);
    }
  }
  covered(parts);
  EXPECT_EQ(share, 1);
}

TEST_F(CoveredVideo, ShowsNothingIfSomeoneWhomTrackingSawIsNotFoundAgain) {
  film(scene());
  request.accompanied = true;
  EXPECT_FALSE(shows_body(covered(still_infant()), 30));
  EXPECT_EQ(share, 0);
}

TEST_F(CoveredVideo, RefusesAVideoThatIsNotTheTrackedOne) {
  film(scene(), 50);
  EXPECT_THROW(covered(still_infant()), InputError);
}

TEST(SkeletonVideo, KeepsUnevenTimesAndDrawsTheInfantsLeftInBlue) {
  const TempFolder folder;
  const std::vector<double> times_s = {0, 0.03, 0.1, 0.12};
  drawing::write_skeleton_video(without_infant(puppet(stillness(), times_s), {0.11, 1}),
                                folder / "s.mp4", {});
  const WholeVideo video = read_whole(folder / "s.mp4");
  EXPECT_THAT(video.times_s, testing::Pointwise(testing::DoubleNear(1e-4), times_s));
  cv::Mat blue;
  cv::inRange(video.rgb(0), cv::Scalar(50, 140, 200), cv::Scalar(130, 220, 255), blue);
  EXPECT_GT(centroid(blue).x, 0.6 * blue.cols);
  double brightest = 0;
  cv::minMaxLoc(video.gray(3), nullptr, &brightest);
  EXPECT_LT(brightest, 80);
}

}  // namespace
}  // namespace kinfant::sharing
