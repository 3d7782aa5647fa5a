#include "tracking/marks/track_parts.h"

#include <gmock/gmock.h>

#include "simulation/film.h"
#include "simulation/true_poses.h"
#include "tracking/marks/marks_from_poses.h"

namespace kinfant {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

constexpr double kSegmentRateHz = 30;
constexpr int kLeftArm = 2;

struct Scene {
  std::vector<cv::Mat> pictures;
  PoseTrack truth;
  double trunk_px = 0;

  [[nodiscard]] PartMark mark(int frame) const {
    return {.frame = frame, .parts = part_centres(truth, frame)};
  }
};

Scene filmed_segments(int frame_count, double trunk_px = 60, double turn_deg = 0) {
  const int side = static_cast<int>(4 * trunk_px);
  const Infant infant = make_infant(3);
  const Camera camera{
      .centre = {side / 2.0, side / 2.0}, .trunk_px = trunk_px, .turn_deg = turn_deg};
  const Film film(infant, camera, {side, side});
  Scene scene{.truth = true_poses(infant, camera, frame_count, kSegmentRateHz),
              .trunk_px = trunk_px};
  for (const double time_s : scene.truth.times_s()) {
    scene.pictures.push_back(film.frame(time_s));
  }
  return scene;
}

Scene frozen(int frame_count) {
  Scene scene = filmed_segments(1);
  scene.pictures.resize(frame_count, scene.pictures[0]);
  return scene;
}

TrackResult tracked(const Scene& scene, const std::vector<PartMark>& marks,
                    const PartTrackOptions& options = {}, double rate_hz = kSegmentRateHz) {
  int next = 0;
  const FrameSource frames = [&]() -> std::optional<VideoFrame> {
    const int frame = next++;
    if (frame >= std::ssize(scene.pictures)) {
      return std::nullopt;
    }
    return VideoFrame{Picture::from_rgb(scene.pictures[frame]), frame / rate_hz};
  };
  return track_parts(frames, 0, marks, options, {});
}

std::string presence(const PoseTrack& track, int part) {
  std::string text;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    text += track.at(frame, part).present() ? '#' : '.';
  }
  return text;
}

auto has_code(const std::string& code) { return Field(&Finding::code, code); }

TEST(TrackParts, FollowsASimulatedInfantAtAnySizeAndTurn) {
  for (const Scene& scene : {filmed_segments(45), filmed_segments(45, 110, 130)}) {
    const PoseTrack track = tracked(scene, {scene.mark(0), scene.mark(44)}).track;

    double squared_error = 0;
    double squared_error_of_a_line = 0;
    for (int frame = 0; frame < 45; ++frame) {
      for (int part = 0; part < kPartCount; ++part) {
        const Point truth = scene.mark(frame).parts[part];
        const double error = distance(track.at(frame, part).position(), truth);
        EXPECT_LT(error, 0.1 * scene.trunk_px) << kBodyParts[part] << " " << frame;
        const double share = frame / 44.0;
        const Point on_line =
            (1 - share) * scene.mark(0).parts[part] + share * scene.mark(44).parts[part];
        squared_error += error * error;
        squared_error_of_a_line += dot(on_line - truth, on_line - truth);
      }
    }
    EXPECT_LT(squared_error, squared_error_of_a_line / 3);
  }
}

TEST(TrackParts, GivesTheSameOnAnyNumberOfThreads) {
  const Scene scene = filmed_segments(11);

  const TrackResult one = tracked(scene, {scene.mark(0)});
  const TrackResult three = tracked(scene, {scene.mark(0)}, {.threads = 3});

  for (int part = 0; part < kPartCount; ++part) {
    EXPECT_EQ(one.track.at(10, part).x, three.track.at(10, part).x);
  }
  EXPECT_EQ(one.motion.samples[10].quantity, three.motion.samples[10].quantity);
}

TEST(TrackParts, SpreadsASmallMissEvenlyAndDropsALargeOne) {
  const Scene scene = frozen(9);
  std::vector<PartMark> marks(3, scene.mark(0));
  marks[1].frame = 4;
  marks[2].frame = 8;
  marks[1].parts[kLeftArm].x += 8;
  marks[2].parts[kLeftArm].y += 0.6 * scene.trunk_px;

  const TrackResult result = tracked(scene, marks);

  EXPECT_NEAR(result.track.at(1, kLeftArm).x, marks[0].parts[kLeftArm].x + 2, 0.01);
  EXPECT_NEAR(result.track.at(3, kLeftArm).x, marks[0].parts[kLeftArm].x + 6, 0.01);
  EXPECT_EQ(presence(result.track, kLeftArm), "#####...#");
  EXPECT_EQ(presence(result.track, kTrunkPart), "#########");
  EXPECT_THAT(result.findings, ElementsAre(has_code("missed_mark")));
}

TEST(TrackParts, InventsNothingUnderACoverEvenIfTheInfantLiesThereAfterwards) {
  Scene scene = frozen(10);
  std::fill_n(&scene.pictures[2], 3,
              cv::Mat(scene.pictures[0].size(), CV_8UC3, cv::Scalar::all(0)));
  std::vector<PartMark> marks(2, scene.mark(0));
  marks[1].frame = 7;

  const TrackResult result = tracked(scene, marks);

  for (int part = 0; part < kPartCount; ++part) {
    EXPECT_EQ(presence(result.track, part), "#......###");
  }
  EXPECT_TRUE(std::isnan(result.motion.samples[3].quantity));
}

TEST(TrackParts, GivesNothingBeforeTheFirstMarkAndLittleAfterTheLast) {
  const Scene scene = frozen(8);
  const PartPoints parts = scene.mark(0).parts;

  const TrackResult result =
      tracked(scene, {{.time_s = 1.1, .parts = parts}, {.time_s = 9, .parts = parts}},
              {.unchecked_s = 1.6}, 2);

  EXPECT_EQ(presence(result.track, kHeadPart), "..####..");
  EXPECT_THAT(result.findings, ElementsAre(has_code("unused_marks"), has_code("unchecked_end")));
}

TEST(TrackParts, TakesATimedMarkToTheNearestFrameAlsoAtTheStartAndAfterAPause) {
  const Scene scene = frozen(1);
  const std::vector times_s = {0.0, 0.1, 5.0, 5.1, 5.2, 5.3};
  const auto head_marked_at = [&](double time_s) {
    std::size_t next = 0;
    const FrameSource frames = [&]() -> std::optional<VideoFrame> {
      if (next == times_s.size()) {
        return std::nullopt;
      }
      return VideoFrame{Picture::from_rgb(scene.pictures[0]), times_s[next++]};
    };
    const std::array marks = {PartMark{.time_s = time_s, .parts = scene.mark(0).parts}};
    return presence(track_parts(frames, 0, marks, {.unchecked_s = 0}, {}).track, kHeadPart);
  };

  EXPECT_EQ(head_marked_at(0.04), "#.....");
  EXPECT_EQ(head_marked_at(2), ".#....");
  EXPECT_EQ(head_marked_at(5.2), "....#.");
  EXPECT_EQ(head_marked_at(5.34), ".....#");
}

TEST(TrackParts, StopsAtTheEndThatIsAskedFor) {
  const Scene scene = frozen(8);
  std::vector<PartMark> marks(2, scene.mark(0));
  marks[1].frame = 7;

  const TrackResult result = tracked(scene, marks, {.end_s = 0.09});

  EXPECT_EQ(presence(result.track, kHeadPart), "###");
  EXPECT_THAT(result.findings, IsEmpty());
}

TEST(MarksFromPoses, ComeEveryTwoSecondsAndAtTheEndsOfWhatIsSeen) {
  PoseTrack poses = true_poses(make_infant(3), {}, 60, 10);
  for (int frame = 18; frame < 23; ++frame) {
    poses.at(frame, Joint::kLeftWrist) = {};
  }

  const std::vector<PartMark> marks = marks_from_poses(poses, std::array{Stretch{0.45, 4.95}});

  const auto at = [](int frame) { return Field(&PartMark::frame, frame); };
  ASSERT_THAT(marks, ElementsAre(at(5), at(20), at(23), at(40), at(49)));
  EXPECT_FALSE(marks[1].parts[kLeftArm].present());
  const Point arm = poses.position(23, Joint::kLeftShoulder) +
                    2 * poses.position(23, Joint::kLeftElbow) +
                    poses.position(23, Joint::kLeftWrist);
  EXPECT_NEAR(marks[2].parts[kLeftArm].x, arm.x / 4, 1e-9);
}

}  // namespace
}  // namespace kinfant
