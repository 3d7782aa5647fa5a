// Each scene goes through the tracker as a video, and through the reader as its true poses.

#include <gmock/gmock.h>

#include "formats/read_pose_file.h"
#include "pose_samples/pose_samples.h"
#include "simulation/draw_infant.h"
#include "simulation/true_poses.h"
#include "support/adult.h"
#include "support/default_network.h"
#include "support/files.h"
#include "support/scenes.h"

namespace kinfant::subject {
namespace {

struct Role {
  double x = 120;
  double trunk_px = 70;
  Stretch present = kWholeScene;
  bool adult = false;

  [[nodiscard]] simulation::Infant body() const {
    simulation::Infant infant = simulation::make_infant(x < 240 ? 2 : 7);
    if (adult) {
      infant.proportions = simulation::kAdultProportions;
      // It lies with its legs drawn up, so only its head and hips tell.
      infant.proportions.hip_width = 0.24;
      infant.proportions.head_width = 0.27;
    }
    return infant;
  }
  [[nodiscard]] simulation::Camera camera() const {
    return {.centre = {x, adult ? 120.0 : 150.0}, .trunk_px = trunk_px};
  }
};

struct Play {
  std::string name;
  std::vector<Role> roles;
  double duration_s;
  std::string code;   // Of the only finding.
  double left_out_s;  // A time that it leaves out.
};

std::vector<Finding> findings_of_video(const Play& play) {
  const Painter paint = [&](cv::Mat& rgb, double time_s) {
    for (const Role& role : play.roles) {
      if (role.present.contains(time_s)) {
        simulation::draw_infant(rgb, role.body(), role.camera(), time_s);
      }
    }
  };
  return tracking::track_frames(filmed(paint, {480, 320}, kSampleFps, play.duration_s),
                                play.duration_s, default_network(), {}, {})
      .findings;
}

std::vector<Finding> findings_of_pose_file(const Play& play) {
  std::vector<PoseTrack> people;
  for (const Role& role : play.roles) {
    PoseTrack& track = people.emplace_back(simulation::true_poses(
        role.body(), role.camera(), static_cast<int>(play.duration_s * kSampleFps), kSampleFps));
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      if (!role.present.contains(track.time_s(frame))) {
        std::ranges::fill(track.pose(frame), Keypoint());
      }
    }
  }
  const TempFolder folder;
  write_openpose_crowd(folder.path(), people);
  return formats::read_pose_file(folder.path(), {.fps = kSampleFps}).findings;
}

class VideoAndPoseFile : public testing::TestWithParam<Play> {};

TEST_P(VideoAndPoseFile, LeaveOutTheSame) {
  const Play& play = GetParam();
  for (const auto& findings : {findings_of_video(play), findings_of_pose_file(play)}) {
    ASSERT_THAT(findings, testing::ElementsAre(testing::Field(&Finding::code, play.code)));
    EXPECT_TRUE(findings[0].stretch.value_or(kWholeScene).contains(play.left_out_s));
    EXPECT_EQ(findings[0].stretch.value_or(kWholeScene).contains(1), play.left_out_s < 5);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Scenes, VideoAndPoseFile,
    testing::Values(
        Play{"Twins", {{}, {360}}, 3, "several_infants", 2},
        Play{"TwinsOfUnlikeSize", {{120, 50}, {340, 85}}, 3, "several_infants", 2},
        Play{"OneThenAnother", {{120, 70, {0, 5}}, {360, 70, {5, 9}}}, 9, "infant_elsewhere", 8},
        Play{"OneThenALargerOne",
             {{200, 55, {0, 5}}, {200, 80, {7, 10}}},
             10,
             "infant_elsewhere",
             9}),
    [](const auto& play) { return play.param.name; });

TEST(PoseFile, OfAnAdultAloneIsLeftOut) {
  const auto findings = findings_of_pose_file({"", {{360, 80, kWholeScene, true}}, 2});
  ASSERT_THAT(findings, testing::ElementsAre(testing::Field(&Finding::code, "adult_only")));
  EXPECT_TRUE(findings[0].stretch.value().contains(1));
}

}  // namespace
}  // namespace kinfant::subject
