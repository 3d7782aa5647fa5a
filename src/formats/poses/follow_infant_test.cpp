#include <fmt/format.h>

#include <algorithm>

#include "formats/read_pose_file.h"
#include "pose_samples/pose_samples.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/pose_reading.h"

namespace kinfant::formats {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::NanSensitiveDoubleEq;
using testing::Pointwise;

constexpr int kFrames = 60;
constexpr Point kCentre = {300, 250};

/// Scaled about its centre and then moved, from frame `from` on.
PoseTrack moved(PoseTrack track, Point shift, double scale = 1, int from = 0) {
  for (int frame = from; frame < track.frame_count(); ++frame) {
    for (Keypoint& point : track.pose(frame)) {
      point = keypoint_at(kCentre + scale * (point.position() - kCentre) + shift, point.confidence);
    }
  }
  return track;
}

PoseTrack absent(PoseTrack track, int from, int to) {
  for (int frame = from; frame < to; ++frame) {
    std::ranges::fill(track.pose(frame), Keypoint());
  }
  return track;
}

PoseTrack infant() { return sample_motion(kFrames); }

/// In view in every frame, with long legs and a small head.
PoseTrack adult(Point shift, double scale) {
  PoseTrack track = infant();
  std::ranges::copy(track.pose(2), track.pose(3).begin());
  for (int frame = 0; frame < kFrames; ++frame) {
    for (const Limb& leg : {kLimbs[2], kLimbs[3]}) {
      const Point hip = track.position(frame, leg.proximal);
      for (const Joint joint : {leg.middle, leg.distal}) {
        track.at(frame, joint) = keypoint_at(hip + 1.6 * (track.position(frame, joint) - hip), 1);
      }
    }
    track.at(frame, Joint::kLeftEar).x = kCentre.x + 15;
    track.at(frame, Joint::kRightEar).x = kCentre.x - 15;
  }
  return moved(track, shift, scale);
}

std::vector<double> ankle_path(const PoseTrack& track) {
  std::vector<double> xs;
  xs.reserve(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    xs.push_back(track.position(frame, Joint::kLeftAnkle).x);
  }
  return xs;
}

PoseReadResult read_crowd(const std::vector<PoseTrack>& people, PoseReadOptions options = {}) {
  const TempFolder folder;
  write_openpose_crowd(folder.path(), people);
  options.fps = kSampleFps;
  return read_pose_file(folder.path(), options);
}

/// The first of `people` is the one to follow.
void expect_follows_first(const std::vector<PoseTrack>& people,
                          const PoseReadOptions& options = {}) {
  EXPECT_THAT(ankle_path(read_crowd(people, options).track),
              Pointwise(NanSensitiveDoubleEq(), ankle_path(people.front())));
}

TEST(FollowInfant, StaysOnTheInfantAsTheOrderChangesAndSaysSo) {
  expect_follows_first({infant(), adult({500, 0}, 2.5), adult({-300, 100}, 2)});
  EXPECT_EQ(read_crowd({infant(), adult({500, 0}, 2.5)}).findings.at(0).code, "several_people");
  EXPECT_THAT(read_crowd({infant()}).findings, IsEmpty());
}

TEST(FollowInfant, NeverHopsToAnAdultWhileTheInfantIsAbsent) {
  const PoseTrack seldom = absent(absent(infant(), 0, 10), 20, 50);
  expect_follows_first({seldom, adult({500, 0}, 2.5)});
  expect_follows_first({seldom, adult({0, 0}, 2)});  // Leaning over the infant.
  expect_follows_first({seldom, moved(infant(), {400, 0}, 1.8)});
}

TEST(FollowInfant, KeepsOutAnAdultWhoIsFoundOnlyWhenTheInfantIsNot) {
  expect_follows_first(
      {absent(infant(), 20, 40), absent(absent(adult({50, 0}, 2), 0, 20), 40, 60)});
}

TEST(FollowInfant, KeepsOutALookAlikeElsewhereWhoIsFoundOnlyWhenTheInfantIsNot) {
  const PoseTrack other = absent(absent(moved(infant(), {400, 0}), 0, 20), 40, 60);
  expect_follows_first({absent(infant(), 20, 40), other});
}

TEST(FollowInfant, KnowsADistantAdultByProportions) {
  expect_follows_first({infant(), adult({400, 0}, 0.6)});
}

TEST(FollowInfant, PassesOverAStillDollAndABriefGhost) {
  PoseTrack doll = moved(infant(), {300, 0}, 0.7);
  for (int frame = 1; frame < kFrames; ++frame) {
    std::ranges::copy(doll.pose(0), doll.pose(frame).begin());
  }
  expect_follows_first({infant(), doll, absent(moved(infant(), {0, 300}, 0.3), 3, kFrames)});
}

TEST(FollowInfant, FindsTheInfantAgainAfterASmallJumpOfTheCameraOnly) {
  expect_follows_first({moved(infant(), {0, 110}, 1, 30), adult({700, 0}, 2.5)});
  const PoseReadResult read = read_crowd({moved(infant(), {0, 400}, 1, 25), adult({700, 0}, 2.5)});
  EXPECT_THAT(ankle_path(read.track),
              Pointwise(NanSensitiveDoubleEq(), ankle_path(absent(infant(), 0, 25))));
}

TEST(FollowInfant, LeavesOutTwinsUntilTheUserChooses) {
  const PoseReadResult read = read_crowd({infant(), moved(infant(), {400, 0})});
  EXPECT_THAT(ankle_path(read.track), testing::Each(testing::IsNan()));
  EXPECT_THAT(codes_of(read), ElementsAre("several_infants"));
}

/// From a table that has room for one person only.
PoseReadResult read_alone(const PoseTrack& track, Stretch wanted = Overrides().kept()) {
  const TempFolder folder;
  std::string table = "frame";
  for (const std::string& name : track.skeleton().names()) {
    table += fmt::format(",{0}_x,{0}_y", name);
  }
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    table += fmt::format("\n{}", frame);
    for (const Keypoint& point : track.pose(frame)) {
      table += fmt::format(",{},{}", point.x, point.y);
    }
  }
  return read_pose_file(folder.write("p.csv", table + '\n'), {.fps = kSampleFps}, {}, wanted);
}

TEST(FollowInfant, SaysWhenAFileOfOnePersonGoesOnWithAnother) {
  // The first 6 s of 10 show one infant. The other lies elsewhere, or is larger.
  for (const PoseTrack& both :
       {moved(sample_motion(250), {200, 0}, 1, 150), moved(sample_motion(250), {0, 0}, 1.4, 150)}) {
    const PoseReadResult read = read_alone(both);
    EXPECT_THAT(ankle_path(read.track), Pointwise(NanSensitiveDoubleEq(), ankle_path(both)));
    ASSERT_THAT(codes_of(read), ElementsAre("infant_elsewhere"));
    EXPECT_NEAR(read.findings[0].stretch.value_or(Stretch()).start_s, 6, 1e-9);
    EXPECT_NEAR(read.findings[0].stretch.value_or(Stretch()).end_s, 10, 1e-9);
    EXPECT_THAT(read_alone(both, {6, 10}).findings, IsEmpty());
    EXPECT_NEAR(read_alone(both, {5, 10}).findings.at(0).stretch.value_or(Stretch()).end_s, 6,
                1e-9);
  }
}

TEST(FollowInfant, TakesNeitherAGlitchNorAZoomForAnotherInfant) {
  const PoseTrack glitch = moved(moved(sample_motion(250), {300, 0}, 1, 150), {-300, 0}, 1, 160);
  EXPECT_THAT(read_alone(glitch).findings, IsEmpty());
  PoseTrack zoom = sample_motion(250);
  for (int frame = 100; frame < 120; ++frame) {
    zoom = moved(zoom, {10, 0}, 1.03, frame);
  }
  EXPECT_THAT(read_alone(zoom).findings, IsEmpty());
}

TEST(FollowInfant, LeavesOutSeveralPeopleWhoAreEachCentredOnTheirHips) {
  const PoseTrack first = moved(infant(), {-300, -300});
  const PoseTrack second = moved(infant(), {-300, -310}, 1.2);
  const auto leaves_all_out = [](const PoseReadResult& read) {
    return std::ranges::any_of(read.findings, [&](const Finding& finding) {
      return finding.message.find("their own hips") != std::string::npos &&
             finding.stretch->contains(0) && finding.stretch->contains(read.track.times_s().back());
    });
  };
  EXPECT_TRUE(leaves_all_out(read_crowd({first, second})));
  EXPECT_TRUE(leaves_all_out(read_crowd({first, second}, {.person = "1"})));
  expect_follows_first({first});

  const TempFolder folder;
  const auto path = folder.write("p.csv",
                                 "frame,track_id,left_hip_x,left_hip_y,right_hip_x,right_hip_y\n0,"
                                 "a,20,0,-20,0\n0,b,30,0,-30,0\n");
  EXPECT_TRUE(leaves_all_out(read_pose_file(path, {.fps = 30})));
  EXPECT_EQ(read_pose_file(path, {.fps = 30, .person = "b"}).track.at(0, 0).x, 30);
}

TEST(FollowInfant, TakesNeitherOfTwinsAfterTheCameraJumps) {
  const PoseTrack left = moved(infant(), {0, 400}, 1, 30);
  const PoseTrack right = moved(left, {400, 0});
  const PoseReadResult read = read_crowd({left, right}, {.subject = Point{700, 250}});
  EXPECT_THAT(ankle_path(read.track),
              Pointwise(NanSensitiveDoubleEq(), ankle_path(absent(right, 30, kFrames))));
}

TEST(FollowInfant, KeepsFramesWithLeftAndRightSwapped) {
  PoseTrack swapped = infant();
  for (const Joint joint : kLimbJoints) {
    swapped.at(20, joint) = infant().at(20, opposite(joint));
  }
  expect_follows_first({swapped, adult({600, 0}, 2)});
}

TEST(FollowInfant, LetsTheUserPointAtOneOfTwins) {
  const PoseTrack first = absent(infant(), 20, 40);
  const PoseTrack second = moved(infant(), {220, 0});
  expect_follows_first({first, second}, {.subject = Point{310, 240}});
  expect_follows_first({second, first}, {.subject = Point{500, 260}});
  expect_follows_first({first, second}, {.person = "2"});  // Numbered by how much they are seen.
  EXPECT_THAT([&] { read_crowd({first, second}, {.subject = Point{2000, 0}}); },
              FailsWith("nobody is at `subject` 2000,0. It has person 1 (first at 520,"));
  EXPECT_THAT([&] { read_crowd({first, second}, {.person = "3"}); }, FailsWith("no person '3'"));
}

TEST(FollowInfant, GoesByGeometryWhenIdsSwapUnlessTheUserNamesOne) {
  const TempFolder folder;
  const auto path = folder.write("p.csv",
                                 "track,frame_idx,a.x,a.y,b.x,b.y\n"
                                 "left,0,100,100,100,200\nright,0,500,100,500,200\n"
                                 "right,1,101,100,101,200\nleft,1,501,100,501,200\n");
  EXPECT_EQ(read_pose_file(path, {.fps = 30, .subject = Point{100, 150}}).track.at(1, 0).x, 101);
  EXPECT_EQ(read_pose_file(path, {.fps = 30, .person = "left"}).track.at(1, 0).x, 501);
  EXPECT_THAT([&] { return read_pose_file(path, {.fps = 30, .person = "up"}); },
              FailsWith("Its ids are left, right"));
}

}  // namespace
}  // namespace kinfant::formats
