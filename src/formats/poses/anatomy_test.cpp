// What the readers tell from the body: its skeleton, its plane, and the points that are not on it.

#include <fmt/ranges.h>

#include <random>

#include "formats/poses/joint_names.h"
#include "formats/poses/numbered_skeletons.h"
#include "support/pose_reading.h"

namespace kinfant::formats {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// With the points of `skeleton`. Those that COCO lacks lie where they would on a body.
std::vector<Keypoint> pose_in(const Skeleton& skeleton, const PoseTrack& track, int frame) {
  std::vector<Keypoint> pose;
  for (const std::string& name : skeleton.names()) {
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    const Joint ankle = has("right") ? Joint::kRightAnkle : Joint::kLeftAnkle;
    const Point near = has("toe") || has("heel")      ? track.position(frame, ankle)
                       : has("hip") || has("root")    ? track.middle(frame, Joint::kLeftHip)
                       : has("neck") || has("thorax") ? track.middle(frame, Joint::kLeftShoulder)
                                                      : track.position(frame, Joint::kNose);
    const std::optional<int> index = track.skeleton().find(name);
    pose.push_back(index ? track.at(frame, *index) : keypoint_at(near + Point{3, 4}, 1));
  }
  return pose;
}

/// In OpenPose's layout, which says nothing of the skeleton.
std::string frames_in(const Skeleton& skeleton, const PoseTrack& track) {
  std::vector<std::string> frames;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    std::vector<std::string> points;
    for (const Keypoint& point : pose_in(skeleton, track, frame)) {
      points.push_back(point.present() ? fmt::format("{},{},1", point.x, point.y) : "0,0,0");
    }
    frames.push_back(fmt::format(R"("{}.png":{{"people":[{{"pose_keypoints_2d":[{}]}}]}})", frame,
                                 fmt::join(points, ",")));
  }
  return fmt::format("{{{}}}", fmt::join(frames, ","));
}

Skeleton skeleton_of(const NumberedSkeleton& numbered) {
  return match_joints(numbered.points, {}, "").skeleton;
}

TEST(NumberedPoints, EverySkeletonIsToldFromTheOthersOfItsCountAtAnyAngleAndSize) {
  std::mt19937 random(1);
  std::normal_distribution<double> noise(0, 2);
  for (const NumberedSkeleton& numbered : numbered_skeletons()) {
    PoseTrack motion = sample_motion(8);
    const double angle_rad = noise(random);
    const double scale = std::exp(noise(random) / 4);
    for (int frame = 0; frame < motion.frame_count(); ++frame) {
      for (Keypoint& point : motion.pose(frame)) {
        const Point seen = point.position() + Point{noise(random), noise(random)};
        point = keypoint_at(scale * rotate(seen, angle_rad), 1);
      }
    }
    const PoseReadResult read =
        read_text_as_poses(frames_in(skeleton_of(numbered), motion), {.fps = 25});
    EXPECT_EQ(read.skeleton, numbered.name);
    EXPECT_THAT(limb_positions(read.track), are_those_of(motion)) << numbered.name;
  }
}

TEST(NumberedPoints, TheFaceAndArmsAloneTellBody25FromBody25B) {
  PoseTrack motion = sample_motion(3);
  for (int frame = 0; frame < motion.frame_count(); ++frame) {
    std::ranges::fill(motion.pose(frame).subspan(11), Keypoint());
  }
  for (const char* name : {"body25", "body25b"}) {
    const std::string content = frames_in(skeleton_of(skeleton_named(name)), motion);
    EXPECT_EQ(read_text_as_poses(content, {.fps = 25}).skeleton, name);
  }
}

TEST(NumberedPoints, AnUnknownOrderIsRefusedUntilTheUserNamesIt) {
  std::vector<std::string> names = Skeleton::coco17().names();
  std::ranges::sort(names);
  const PoseTrack motion = sample_motion(3);
  const std::string content = frames_in(Skeleton(names), motion);
  EXPECT_THAT(reading(content), FailsWith("`skeleton`"));
  EXPECT_THAT(reading(content, {.fps = 25, .skeleton = "body25"}), FailsWith("has 17 points"));
  EXPECT_THAT(reading(content, {.fps = 25, .skeleton = "bones"}), FailsWith("body25b"));
  EXPECT_EQ(read_text_as_poses(content, {.fps = 25, .skeleton = "COCO_17"}).skeleton, "coco17");

  PoseReadOptions options = {.fps = 25};
  for (std::size_t i = 0; i < names.size(); ++i) {
    options.joint_names[fmt::format("point_{}", i)] = names[i];
  }
  EXPECT_THAT(limb_positions(read_text_as_poses(content, options).track), are_those_of(motion));
}

TEST(NumberedPoints, AreAlsoThoseOfATablesColumns) {
  const PoseTrack motion = sample_motion(3);
  for (const char* titles : {"x{0},y{0},c{0}", "kp{0}_x,kp{0}_y,kp{0}_conf"}) {
    std::vector<std::string> numbers;
    for (int number = 1; number <= 17; ++number) {
      numbers.push_back(std::to_string(number));
    }
    const std::string content =
        table_of(PoseTrack(Skeleton(numbers), motion.times_s()), titles, [&](int frame, int index) {
          return fmt::format("{},{},1", motion.at(frame, index).x, motion.at(frame, index).y);
        });
    EXPECT_THAT(limb_positions(read_text_as_poses(content, {.fps = 25}).track),
                are_those_of(motion));
  }
}

TEST(ParkedPoints, AreMissingWhereverAScriptPutsThemAndWhateverTheirScore) {
  const PoseTrack motion = sample_motion(12);
  for (const char* place : {"0,0", "-1,-1", "-999,-999", "9999,9999", "1,0", "0,1"}) {
    const std::string content = table_of(motion, "{0}_x,{0}_y,{0}_conf", [&](int frame, int index) {
      const Keypoint& point = motion.at(frame, index);
      return point.present() ? fmt::format("{},{},0.9", point.x / kSamplePictureSize.x,
                                           point.y / kSamplePictureSize.y)
                             : fmt::format("{},0.4", place);
    });
    EXPECT_THAT(limb_positions(read_text_as_poses(content, kSampleOptions).track),
                are_those_of(motion))
        << place;
  }
}

/// From the middle of the hips, which is at (300, 300) in the samples.
PoseTrack from_hips(PoseTrack track) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    const Point hips = track.middle(frame, Joint::kLeftHip);
    for (Keypoint& point : track.pose(frame)) {
      point = keypoint_at(point.position() - hips, point.confidence);
    }
  }
  return track;
}

/// The limbs rise from the mattress by different amounts, which a view from above does not show.
double height_of(int frame, int index) {
  const bool in_trunk = std::ranges::count(kTrunkJoints, static_cast<Joint>(index)) > 0;
  return in_trunk ? 0 : -10 - 5 * std::sin(frame + index);
}

TEST(Depth, ABodyTurnedAnyWayInSpaceIsSeenFromAbove) {
  const PoseTrack motion = sample_motion(12);
  std::mt19937 random(2);
  std::uniform_real_distribution<double> any_rad(-std::numbers::pi, std::numbers::pi);
  for (int trial = 0; trial < 40; ++trial) {
    const double pitch_rad = trial < 4 ? std::numbers::pi / 2 : any_rad(random);
    const double yaw_rad = trial < 4 ? 0 : any_rad(random);
    const double unit = trial % 2 == 0 ? 1 : 0.001;
    const char* titles = trial % 4 < 2 ? "{0}_x,{0}_y,{0}_z" : "X_{0},Y_{0},Z_{0}";
    const std::string content = table_of(motion, titles, [&](int frame, int index) {
      const Keypoint& point = motion.at(frame, index);
      const Point yz = rotate({point.y, height_of(frame, index)}, pitch_rad);
      const Point xz = rotate({point.x, yz.y}, yaw_rad);
      return fmt::format("{},{},{}", unit * xz.x, unit * yz.x, unit * xz.y);
    });
    const PoseReadResult read = read_text_as_poses(content, {.fps = 25});
    EXPECT_THAT(limb_positions(from_hips(read.track)), are_those_of(from_hips(motion))) << trial;
    EXPECT_THAT(codes_of(read), ElementsAre("poses_from_3d")) << trial;
  }
}

TEST(Depth, IsReadFromEachToolsOwn3dFile) {
  const PoseTrack motion = sample_motion(1);
  // Upright, in metres.
  const auto each_point = [&](const char* skeleton, std::string_view pattern, const char* joiner) {
    std::vector<std::string> texts;
    for (const Keypoint& point : pose_in(skeleton_of(skeleton_named(skeleton)), motion, 0)) {
      texts.push_back(
          fmt::format(fmt::runtime(pattern), point.x / 1000, point.y / 1000, texts.size()));
    }
    return fmt::to_string(fmt::join(texts, joiner));
  };
  std::string parts;
  for (const std::string& name : motion.skeleton().names()) {
    parts += fmt::format(",{0},{0},{0}", name);
  }
  const TempFolder folder;
  folder.write("openpose", R"({"people":[{"pose_keypoints_2d":[],"pose_keypoints_3d":[)" +
                               each_point("body25", "{},1,{},0.9", ",") + "]}]}");
  folder.write(
      "deeplabcut",
      fmt::format("scorer,{}\nbodyparts{}\ncoords,{}\n0,{}\n", each_point("coco17", "S,S,S", ","),
                  parts, each_point("coco17", "x,y,z", ","), each_point("coco17", "{},1,{}", ",")));
  folder.write("mini-rgbd/syn_joints_3D_00000.txt", each_point("smil25", "{} 1 {} {}", "\n"));
  folder.write("mmpose/results_1.json", R"({"meta_info":{},"instance_info":[{"keypoints":[)" +
                                            each_point("h36m17", "[{},1,{}]", ",") + "]}]}");
  for (const char* tool : {"openpose", "deeplabcut", "mini-rgbd", "mmpose"}) {
    const PoseReadResult read = read_pose_file(folder / tool, {.fps = 25});
    EXPECT_EQ(read.track.source(), tool);
    EXPECT_THAT(limb_positions(from_hips(read.track)), are_those_of(from_hips(motion))) << tool;
    EXPECT_THAT(codes_of(read), testing::Contains("poses_from_3d")) << tool;
  }
}

TEST(Depth, MediaPipesGuessBesideAPlaceInThePictureIsLeftOutWithAFinding) {
  const PoseTrack motion = sample_motion(12);
  const auto with_z = [&](double lean) {
    return table_of(motion, "{0}_x,{0}_y,{0}_z,{0}_visibility", [&](int frame, int index) {
      const Keypoint& point = motion.at(frame, index);
      return fmt::format("{},{},{},1", point.x / kSamplePictureSize.x,
                         point.y / kSamplePictureSize.y, lean * (point.y - 300));
    });
  };
  const PoseReadResult read = read_text_as_poses(with_z(0.005), kSampleOptions);
  EXPECT_THAT(limb_positions(read.track), are_those_of(motion));
  EXPECT_THAT(codes_of(read), ElementsAre("depth_unused"));
  EXPECT_THAT(read_text_as_poses(with_z(0), kSampleOptions).findings, IsEmpty());
}

TEST(Depth, InAnotherUnitThanThePixelsBendsNothing) {
  const PoseTrack motion = sample_motion(12);
  for (const double unit : {0.001, 10.0}) {
    const std::string content = table_of(motion, "{0}_x,{0}_y,{0}_z", [&](int frame, int index) {
      const Keypoint& point = motion.at(frame, index);
      return fmt::format("{},{},{}", point.x, point.y,
                         unit * (900 + point.y / 5 + height_of(frame, index)));
    });
    const PoseReadResult read = read_text_as_poses(content, {.fps = 25});
    EXPECT_THAT(limb_positions(read.track), are_those_of(motion)) << unit;
    EXPECT_THAT(codes_of(read), ElementsAre("depth_unused")) << unit;
  }
}

TEST(Depth, WorldLandmarksKeepWhetherTheInfantFacesTheCamera) {
  const PoseTrack motion = from_hips(sample_motion(3));
  for (const double side : {1.0, -1.0}) {
    const std::string content =
        table_of(motion, "{0}_x,{0}_y,{0}_z,{0}_visibility", [&](int frame, int index) {
          const Keypoint& point = motion.at(frame, index);
          return fmt::format("{},{},{},1", side * point.x / 1000, point.y / 1000,
                             side * height_of(frame, index) / 1000);
        });
    EXPECT_NEAR(read_text_as_poses(content, {.fps = 25}).track.at(0, Joint::kLeftHip).x, side * 22,
                1e-9);
  }
}

TEST(Depth, IsNotDroppedForWantOfATrunk) {
  EXPECT_THAT(reading("frame,a_x,a_y,a_z\n0,50,50,10\n1,50,60,90\n"), FailsWith("holds 3D points"));
}

TEST(NumberedPoints, EnoughToMeasureButTooFewToTellTheirOrderAreRefused) {
  PoseTrack motion = sample_motion(3);
  const auto hide = [&](std::initializer_list<int> points) {
    for (int frame = 0; frame < motion.frame_count(); ++frame) {
      for (const int point : points) {
        motion.at(frame, point) = {};
      }
    }
    return frames_in(Skeleton::coco17(), motion);
  };
  const std::string arms = hide({0, 1, 2, 3, 4, 12, 13, 14, 15, 16});

  EXPECT_THAT(reading(arms), FailsWith("`skeleton`"));
  EXPECT_THAT(limb_positions(read_text_as_poses(arms, {.fps = 25, .skeleton = "coco17"}).track),
              are_those_of(motion));
  EXPECT_EQ(read_text_as_poses(hide({11}), {.fps = 25}).skeleton, "coco17");
}

}  // namespace
}  // namespace kinfant::formats
