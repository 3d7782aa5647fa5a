// Files that the tools themselves wrote. The expected values were taken with pandas, h5py and
// Python's json module.

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "formats/read_pose_file.h"
#include "support/files.h"

namespace kinfant::formats {
namespace {

struct RealFile {
  std::string name;
  std::string path;
  std::string person;
  int frame_count;
  int point_count;
  int present_count;
  Keypoint sums;
  std::map<int, std::string> some_names;
};

const std::vector<RealFile> kFiles = {
    // The first person of each frame, but in frame 349 the second, which is the same infant.
    {"AlphaPose",
     "alphapose/baby_stretching.mp4.json",
     "",
     450,
     18,
     8100,
     {1572306.7762, 2994841.3732, 3456.2551},
     {{4, "right_wrist"}}},
    {"DeepLabCutCsv",
     "deeplabcut/PCCD3_Mouse14_25mm_run3-6DLC_resnet50_SIMINewOct24shuffle1_200000.csv",
     "",
     430,
     15,
     6450,
     {2686901.7206, 3690898.4016, 2677.6961},
     {{0, "nose"}, {3, "Wrist"}}},
    {"DeepLabCutH5",
     "deeplabcut/m3v1mp4DLC_resnet50_openfieldAug20shuffle1_30000.h5",
     "",
     2330,
     4,
     9320,
     {2170598.8407, 2609947.3083, 9281.9271},
     {{0, "snout"}, {1, "left_ear"}}},
    {"MediaPipe",
     "mediapipe/sample_body.csv",
     "",
     518,
     33,
     17094,
     {3754520.4244, 10302940.52, 12052.0399},
     {{15, "left_wrist"}, {28, "right_ankle"}}},
    {"MmPoseWholeBody",
     "mmpose/inferencer_wholebody_SOUP.json",
     "",
     41,
     133,
     5453,
     {848782.9988, 657318.0779, 4345.4757},
     {{9, "left_wrist"}, {19, "left_heel"}}},
    {"OpenPoseBody25",
     "openpose-body25-minirgbd",
     "",
     156,
     25,
     242,
     {68153.045, 57745.4359, 181.1831},
     {{9, "right_hip"}, {14, "left_ankle"}}},
    {"OpenPoseOldKeys",
     "openpose-coco18-v1.0/random_keypoints.json",
     "1",
     1,
     18,
     15,
     {6667.297, 4423.673, 12.4666},
     {{8, "right_hip"}}},
    {"OpenPoseCloseUp",
     "openpose-infant-closeup",
     "",
     450,
     25,
     5562,
     {1182317.1257, 2107090.4289, 3031.5594},
     {{1, "neck"}}},
    {"SleapByGeometry",
     "sleap/centered_pair_matlab.analysis.h5",
     "",
     1100,
     24,
     24761,
     {4620283, 4430842, 18898.4351},
     {{3, "abdomen"}}},
    {"SleapByTrack",
     "sleap/centered_pair_matlab.analysis.h5",
     "2",
     1100,
     24,
     23702,
     {4757663, 5066245, 17259.8663},
     {{4, "wingL"}}},
};

class RealPoseFile : public testing::TestWithParam<RealFile> {};

TEST_P(RealPoseFile, GivesWhatPythonReads) {
  SKIP_WITHOUT_TEST_DATA();
  const RealFile& file = GetParam();
  const PoseTrack track =
      read_pose_file(test_data() / "pose-formats" / file.path,
                     {.fps = 30, .picture_size = Point{404, 720}, .person = file.person})
          .track;
  ASSERT_EQ(track.frame_count(), file.frame_count);
  ASSERT_EQ(track.skeleton().size(), file.point_count);
  for (const auto& [index, name] : file.some_names) {
    EXPECT_EQ(track.skeleton().names()[index], name);
  }
  int present_count = 0;
  Keypoint sums = {0, 0, 0};
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Keypoint& point : track.pose(frame)) {
      if (point.present()) {
        ++present_count;
        sums = {sums.x + point.x, sums.y + point.y, sums.confidence + point.confidence};
      }
    }
  }
  EXPECT_EQ(present_count, file.present_count);
  EXPECT_NEAR(sums.x, file.sums.x, 1e-3);
  EXPECT_NEAR(sums.y, file.sums.y, 1e-3);
  EXPECT_NEAR(sums.confidence, file.sums.confidence, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(ReadPoses, RealPoseFile, testing::ValuesIn(kFiles),
                         [](const auto& file) { return file.param.name; });

TEST(RealPoseFiles, MediaPipesTimesAreMilliseconds) {
  SKIP_WITHOUT_TEST_DATA();
  const auto path = test_data() / "pose-formats/mediapipe/sample_body.csv";
  EXPECT_NEAR(read_pose_file(path, {.picture_size = Point{640, 360}}).track.time_s(517), 17.232668,
              1e-6);
}

TEST(RealPoseFiles, MmPosesLiftedCrowdIsFlaggedAndOneOfItStandsUpright) {
  SKIP_WITHOUT_TEST_DATA();
  const auto path = test_data() / "pose-formats/mmpose/results_demo.json";
  const Finding crowd = read_pose_file(path, {.fps = 30}).findings.at(1);
  EXPECT_THAT(crowd.message, testing::HasSubstr("their own hips"));
  EXPECT_NEAR(crowd.stretch.value().duration_s(), 5 / 30.0, 1e-9);

  nlohmann::json file = nlohmann::json::parse(std::ifstream(path));
  nlohmann::json one = file["instance_info"][0]["instances"][14];
  one["keypoint_scores"] = std::vector(17, 1.0);
  for (nlohmann::json& frame : file["instance_info"]) {
    frame["instances"] = nlohmann::json::array({one});
  }
  const TempFolder folder;
  const PoseReadResult read = read_pose_file(folder.write("one.json", file.dump()), {.fps = 30});
  ASSERT_EQ(read.track.frame_count(), 5);
  EXPECT_LT(read.track.at(0, Joint::kHead).y, read.track.at(0, Joint::kLeftHip).y);
  // In space, the followed person's trunk is 979.7 mm long in this frame. Its own plane shows it
  // whole.
  const Point trunk =
      read.track.middle(0, Joint::kLeftHip) - read.track.middle(0, Joint::kLeftShoulder);
  EXPECT_NEAR(trunk.y, 979.7, 10);
  EXPECT_THAT(read.findings, testing::Contains(testing::Field(&Finding::code, "poses_from_3d")));
}

}  // namespace
}  // namespace kinfant::formats
