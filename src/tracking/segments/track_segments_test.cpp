#include "tracking/segments/track_segments.h"

#include <gmock/gmock.h>

#include "simulation/film.h"
#include "simulation/true_poses.h"

namespace kinfant::tracking {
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

  [[nodiscard]] SeedPoints seed(int frame) const {
    return {.frame = frame, .segments = segment_centres(truth, frame)};
  }
};

Scene filmed_segments(int frame_count, double trunk_px = 60, double turn_deg = 0) {
  const int side = static_cast<int>(4 * trunk_px);
  const simulation::Infant infant = simulation::make_infant(3);
  const simulation::Camera camera{
      .centre = {side / 2.0, side / 2.0}, .trunk_px = trunk_px, .turn_deg = turn_deg};
  const simulation::Film film(infant, camera, {side, side});
  Scene scene{.truth = simulation::true_poses(infant, camera, frame_count, kSegmentRateHz),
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

TrackResult tracked(const Scene& scene, const std::vector<SeedPoints>& seeds,
                    const SegmentTrackOptions& options = {}, double rate_hz = kSegmentRateHz) {
  int next = 0;
  const video::FrameSource frames = [&]() -> std::optional<video::VideoFrame> {
    const int frame = next++;
    if (frame >= std::ssize(scene.pictures)) {
      return std::nullopt;
    }
    return video::VideoFrame{video::Picture::from_rgb(scene.pictures[frame]), frame / rate_hz};
  };
  return track_segments(frames, 0, seeds, options, {});
}

std::string presence(const PoseTrack& track, int segment) {
  std::string text;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    text += track.at(frame, segment).present() ? '#' : '.';
  }
  return text;
}

auto has_code(const std::string& code) { return Field(&Finding::code, code); }

TEST(TrackSegments, FollowsASimulatedInfantAtAnySizeAndTurn) {
  for (const Scene& scene : {filmed_segments(45), filmed_segments(45, 110, 130)}) {
    const PoseTrack track = tracked(scene, {scene.seed(0), scene.seed(44)}).track;

    double squared_error = 0;
    double squared_error_of_a_line = 0;
    for (int frame = 0; frame < 45; ++frame) {
      for (int segment = 0; segment < kSegmentCount; ++segment) {
        const Point truth = scene.seed(frame).segments[segment];
        const double error = distance(track.at(frame, segment).position(), truth);
        EXPECT_LT(error, 0.1 * scene.trunk_px) << kBodySegments[segment] << " " << frame;
        const double share = frame / 44.0;
        const Point on_line = (1 - share) * scene.seed(0).segments[segment] +
                              share * scene.seed(44).segments[segment];
        squared_error += error * error;
        squared_error_of_a_line += dot(on_line - truth, on_line - truth);
      }
    }
    EXPECT_LT(squared_error, squared_error_of_a_line / 3);
  }
}

TEST(TrackSegments, GivesTheSameOnAnyNumberOfThreads) {
  const Scene scene = filmed_segments(11);

  const TrackResult one = tracked(scene, {scene.seed(0)});
  const TrackResult three = tracked(scene, {scene.seed(0)}, {.threads = 3});

  for (int segment = 0; segment < kSegmentCount; ++segment) {
    EXPECT_EQ(one.track.at(10, segment).x, three.track.at(10, segment).x);
  }
  EXPECT_EQ(one.motion.samples[10].quantity, three.motion.samples[10].quantity);
}

TEST(TrackSegments, SpreadsASmallMissEvenlyAndDropsALargeOne) {
  const Scene scene = frozen(9);
  std::vector<SeedPoints> seeds(3, scene.seed(0));
  seeds[1].frame = 4;
  seeds[2].frame = 8;
  seeds[1].segments[kLeftArm].x += 8;
  seeds[2].segments[kLeftArm].y += 0.6 * scene.trunk_px;

  const TrackResult result = tracked(scene, seeds);

  EXPECT_NEAR(result.track.at(1, kLeftArm).x, seeds[0].segments[kLeftArm].x + 2, 0.01);
  EXPECT_NEAR(result.track.at(3, kLeftArm).x, seeds[0].segments[kLeftArm].x + 6, 0.01);
  EXPECT_EQ(presence(result.track, kLeftArm), "#####...#");
  EXPECT_EQ(presence(result.track, kTrunkSegment), "#########");
  EXPECT_THAT(result.findings, ElementsAre(has_code("missed_mark")));
}

TEST(TrackSegments, InventsNothingUnderACoverEvenIfTheInfantLiesThereAfterwards) {
  Scene scene = frozen(10);
  std::fill_n(&scene.pictures[2], 3,
              cv::Mat(scene.pictures[0].size(), CV_8UC3, cv::Scalar::all(0)));
  std::vector<SeedPoints> seeds(2, scene.seed(0));
  seeds[1].frame = 7;

  const TrackResult result = tracked(scene, seeds);

  for (int segment = 0; segment < kSegmentCount; ++segment) {
    EXPECT_EQ(presence(result.track, segment), "#......###");
  }
  EXPECT_TRUE(std::isnan(result.motion.samples[3].quantity));
}

TEST(TrackSegments, GivesNothingBeforeTheFirstMarkAndLittleAfterTheLast) {
  const Scene scene = frozen(8);
  const SegmentPoints segments = scene.seed(0).segments;

  const TrackResult result =
      tracked(scene, {{.time_s = 1.1, .segments = segments}, {.time_s = 9, .segments = segments}},
              {.unchecked_s = 1.6}, 2);

  EXPECT_EQ(presence(result.track, kHeadSegment), "..####..");
  EXPECT_THAT(result.findings, ElementsAre(has_code("unused_marks"), has_code("unchecked_end")));
}

TEST(TrackSegments, TakesATimedMarkToTheNearestFrameAlsoAtTheStartAndAfterAPause) {
  const Scene scene = frozen(1);
  const std::vector times_s = {0.0, 0.1, 5.0, 5.1, 5.2, 5.3};
  const auto head_marked_at = [&](double time_s) {
    std::size_t next = 0;
    const video::FrameSource frames = [&]() -> std::optional<video::VideoFrame> {
      if (next == times_s.size()) {
        return std::nullopt;
      }
      return video::VideoFrame{video::Picture::from_rgb(scene.pictures[0]), times_s[next++]};
    };
    const std::array seeds = {SeedPoints{.time_s = time_s, .segments = scene.seed(0).segments}};
    return presence(track_segments(frames, 0, seeds, {.unchecked_s = 0}, {}).track, kHeadSegment);
  };

  EXPECT_EQ(head_marked_at(0.04), "#.....");
  EXPECT_EQ(head_marked_at(2), ".#....");
  EXPECT_EQ(head_marked_at(5.2), "....#.");
  EXPECT_EQ(head_marked_at(5.34), ".....#");
}

TEST(TrackSegments, StopsAtTheEndThatIsAskedFor) {
  const Scene scene = frozen(8);
  std::vector<SeedPoints> seeds(2, scene.seed(0));
  seeds[1].frame = 7;

  const TrackResult result = tracked(scene, seeds, {.end_s = 0.09});

  EXPECT_EQ(presence(result.track, kHeadSegment), "###");
  EXPECT_THAT(result.findings, IsEmpty());
}

TEST(SeedsFromPoses, ComeEveryTwoSecondsAndAtTheEndsOfWhatIsSeen) {
  PoseTrack poses = simulation::true_poses(simulation::make_infant(3), {}, 60, 10);
  for (int frame = 18; frame < 23; ++frame) {
    poses.at(frame, Joint::kLeftWrist) = {};
  }

  const std::vector<SeedPoints> seeds = seeds_from_poses(poses, std::array{Stretch{0.45, 4.95}});

  const auto at = [](int frame) { return Field(&SeedPoints::frame, frame); };
  ASSERT_THAT(seeds, ElementsAre(at(5), at(20), at(23), at(40), at(49)));
  EXPECT_FALSE(seeds[1].segments[kLeftArm].present());
  const Point arm = poses.position(23, Joint::kLeftShoulder) +
                    2 * poses.position(23, Joint::kLeftElbow) +
                    poses.position(23, Joint::kLeftWrist);
  EXPECT_NEAR(seeds[2].segments[kLeftArm].x, arm.x / 4, 1e-9);
}

}  // namespace
}  // namespace kinfant::tracking
