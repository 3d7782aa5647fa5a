#include "formats/read_pose_file.h"

#include <fmt/format.h>

#include <random>

#include "core/limits.h"
#include "formats/mirrored_poses.h"
#include "formats/pose_writers.h"
#include "support/pose_reading.h"

namespace kinfant::formats {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsNan;
using testing::NanSensitiveDoubleEq;
using testing::NanSensitiveDoubleNear;
using testing::Pointwise;

std::vector<double> numbers_of(const PoseTrack& track) {
  std::vector<double> numbers;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Keypoint& point : track.pose(frame)) {
      numbers.insert(numbers.end(), {point.x, point.y, point.confidence});
    }
  }
  return numbers;
}

class EveryFormat : public testing::TestWithParam<PoseSample> {
 protected:
  EveryFormat() { GetParam().write(path, motion); }

  const PoseTrack motion = sample_motion(12);
  const TempFolder folder;
  const std::filesystem::path path = folder / "no ending";
};

TEST_P(EveryFormat, IsRecognisedByContentAndGivesTheSameMotion) {
  ASSERT_TRUE(is_pose_input(path));
  const PoseReadResult read = read_pose_file(path, kSampleOptions);
  EXPECT_EQ(read.format, GetParam().format);
  EXPECT_EQ(read.track.source(), GetParam().source);
  EXPECT_THAT(read.track.times_s(), Pointwise(DoubleNear(1e-12), motion.times_s()));
  EXPECT_THAT(limb_positions(read.track),
              Pointwise(NanSensitiveDoubleEq(), limb_positions(motion)));
}

TEST_P(EveryFormat, NeverGuessesTheFrameRate) {
  const auto read = [&] { return read_pose_file(path, {.picture_size = kSamplePictureSize}); };
  if (GetParam().name == "Kinfant" || GetParam().name == "MediaPipeNamed" ||
      GetParam().name == "Npz") {
    EXPECT_NEAR(read().track.median_step_s(), 1 / kSampleFps, 1e-12);
  } else {
    EXPECT_THAT(read, FailsWith("`fps`"));
  }
}

TEST_P(EveryFormat, AsksForThePictureSizeOnlyIfCoordinatesAreFractions) {
  const auto read = [&] { return read_pose_file(path, {.fps = kSampleFps}); };
  const std::string& name = GetParam().name;
  if (name.starts_with("MediaPipe") || name.starts_with("Yolo") || name == "Ntnu" ||
      name == "OpenPoseBody25") {
    EXPECT_THAT(read, FailsWith("`picture_size`"));
  } else {
    EXPECT_EQ(read().track.position(0, Joint::kLeftHip).x, 322);
  }
}

INSTANTIATE_TEST_SUITE_P(ReadPoses, EveryFormat, testing::ValuesIn(pose_samples()),
                         [](const auto& sample) { return sample.param.name; });

TEST(ReadPoses, KeepsTheTimeSlotOfASkippedFrame) {
  const PoseTrack track =
      read_text_as_poses("frame,time_s,nose_x,nose_y\n0,5,10,20\n1,5.25,11,21\n3,5.75,13,23\n")
          .track;
  EXPECT_THAT(track.times_s(), ElementsAre(0, 0.25, 0.5, 0.75));
  EXPECT_FALSE(track.at(2, Joint::kNose).present());
  EXPECT_EQ(track.at(3, Joint::kNose).x, 13);
}

TEST(ReadPoses, KeepsEmptyFramesAtTheStartOfFormatsThatOmitThem) {
  for (const char* content : {"track,frame_idx,nose.x,nose.y\n,2,50,60\n",
                              R"([{"image_id":"2.jpg","keypoints":[50,60,1]}])"}) {
    const PoseTrack track = read_text_as_poses(content, {.fps = 10}).track;
    ASSERT_EQ(track.frame_count(), 3) << content;
    EXPECT_EQ(track.at(2, 0).y, 60);
  }
}

TEST(ReadPoses, TakesARowOfEmptyCellsForAFrameIfNothingElseNumbersTheRows) {
  // As pandas writes NaN without its index. Blank lines and rows after the last pose are no frames.
  for (const std::string header :
       {"nose_x,nose_y,nose_confidence", "nose_x,nose_y,nose_visibility"}) {
    const PoseTrack track =
        read_text_as_poses(header + "\n,,\n51,61,1\n\n,,\n,,\n54,64,1\r\r\n55,65,1\n,,\n",
                           {.fps = 10})
            .track;
    ASSERT_EQ(track.frame_count(), 6) << header;
    for (const int frame : {0, 2, 3}) {
      EXPECT_FALSE(track.at(frame, Joint::kNose).present()) << header;
    }
    for (const int frame : {1, 4, 5}) {
      EXPECT_EQ(track.at(frame, Joint::kNose).x, 50 + frame) << header;
    }
  }
}

TEST(ReadPoses, PassesOverARowOfEmptyCellsBetweenTimedRows) {
  for (const std::string header : {"time_s,a_x,a_y,a_confidence", "time_s,a_x,a_y,a_visibility"}) {
    const PoseTrack track = read_text_as_poses(header + "\n0,50,60,1\n,,,\n0.1,51,61,1\n").track;
    EXPECT_THAT(track.times_s(), ElementsAre(0, 0.1)) << header;
  }
}

TEST(ReadPoses, TakesEverySpellingOfMissing) {
  const PoseTrack track = read_text_as_poses(
                              "nose_x,nose_y,nose_confidence\n0,0,0\n-1,-1,-1\nNaN,NaN,NaN\n"
                              "50,,1\n50,60,-1\n0,0,0.9\n-5,60,6\n",
                              {.fps = 30})
                              .track;
  for (int frame = 0; frame < 6; ++frame) {
    EXPECT_THAT(track.at(frame, 0).x, IsNan()) << frame;
  }
  EXPECT_EQ(track.at(6, 0).x, -5);
  EXPECT_EQ(track.at(6, 0).confidence, 6);
}

TEST(ReadPoses, TakesPythonsNonNumbersAsMissingAndNumbersInQuotes) {
  const PoseTrack track =
      read_text_as_poses(
          R"([{"frame_id":"0","instances":[{"keypoints":[[NaN,1],[-Infinity,Infinity],["50",60]]}]}])",
          {.fps = 30})
          .track;
  EXPECT_FALSE(track.at(0, 0).present() || track.at(0, 1).present());
  EXPECT_EQ(track.at(0, 2).x, 50);
}

TEST(ReadPoses, GivesTheSameForAFileThatASpreadsheetSaved) {
  const PoseTrack track =
      read_text_as_poses(
          "\xEF\xBB\xBFPoses of 007;;;;;\r\n;;;;;\r\n"
          "Frame;TIME_S;Left Wrist X;LEFT_WRIST_Y;Left_Wrist_Confidence;Source\r\n"
          "0;0;10,5;20;0,9;Simulated\r\n;;;;;\r\n1;0,04; 11,5 ;21;1;Simulated\r\n")
          .track;
  EXPECT_THAT(track.times_s(), ElementsAre(0, 0.04));
  EXPECT_THAT(numbers_of(track), ElementsAre(10.5, 20, 0.9, 11.5, 21, 1));
  EXPECT_THAT(track.skeleton().names(), ElementsAre("left_wrist"));
  EXPECT_EQ(track.source(), kSimulatedSource);
}

TEST(ReadPoses, ReadsExcelsUnicodeText) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : std::string_view("nose_x\tnose_y\r\n50\t60\r\n")) {
    bytes += {letter, '\0'};
  }
  EXPECT_EQ(read_text_as_poses(bytes, {.fps = 30}).track.at(0, Joint::kNose).y, 60);
}

TEST(ReadPoses, KnowsMirroredPosesAfterTheirNumbersGotDecimals) {
  const auto is_mirrored = [](const std::string& cell) {
    return says_mirrored(
        read_text_as_poses("time_s;a_x;a_y;mirrored\n0;50;60;" + cell + "\n").findings);
  };
  for (const char* cell : {"1", "1.0", "1,00"}) {
    EXPECT_TRUE(is_mirrored(cell)) << cell;
  }
  for (const char* cell : {"", "0", "0.0", "10", "no"}) {
    EXPECT_FALSE(is_mirrored(cell)) << cell;
  }
}

TEST(ReadPoses, FindsColumnsInAnyOrderAmongOthers) {
  for (const char* content : {"note,nose_y,Frame Number,nose_x\nhi,60,4,50\n,61,6,51\n",
                              "S,S,S,scorer\nn,a,a,individuals\nn,nose,nose,bodyparts\n"
                              "n,y,x,coords\nhi,60,50,4\n,61,51,6\n",
                              R"([{"image_id":4,"keypoints":[50,60,1]},
                                  {"image_id":6,"keypoints":["51","61","1"]}])"}) {
    const PoseTrack track = read_text_as_poses(content, {.fps = 10}).track;
    ASSERT_EQ(track.frame_count(), 3) << content;
    EXPECT_EQ(track.at(2, 0).x, 51);
    EXPECT_EQ(track.at(2, 0).y, 61);
  }
}

TEST(ReadPoses, KeepsTheFilesTimesIfFpsAgreesAndRefusesIfNot) {
  const std::string content = "frame,time_s,a_x,a_y\n0,0,50,50\n1,0.03337,50,50\n";
  EXPECT_EQ(read_text_as_poses(content, {.fps = 30}).track.time_s(1), 0.03337);
  EXPECT_THAT(reading(content, {.fps = 25}), FailsWith("29.97 frames a second, but `fps` says 25"));
  EXPECT_THAT(reading(content, {.fps = 0}), FailsWith("`fps` is 0"));
  EXPECT_THAT(reading("frame,time_s,a_x,a_y\n0,0,50,50\n1,33,50,50\n"), FailsWith("unit"));
}

TEST(ReadPoses, ScalesOpenPosesRangeOfMinusOneToOne) {
  const PoseTrack track =
      read_text_as_poses(R"({"people":[{"pose_keypoints_2d":[-0.5,0.5,1, -1,-1,0]}]})",
                         {.fps = 30, .picture_size = Point{400, 200}})
          .track;
  EXPECT_EQ(track.at(0, 0).x, 100);
  EXPECT_EQ(track.at(0, 0).y, 150);
  EXPECT_FALSE(track.at(0, 1).present());
}

TEST(ReadPoses, TakesMediaPipesWorldLandmarksAtOneScale) {
  std::string header = "time";
  std::string row = "0";
  for (int i = 0; i < 33; ++i) {
    header += fmt::format(",x{0},y{0},z{0}", i);
    row += i == 23 ? ",0.125,0,0" : i == 24 ? ",-0.125,0,0" : ",0.25,-0.5,0";
  }
  const PoseReadResult read = read_text_as_poses(header + "\n" + row + "\n");
  EXPECT_EQ(read.track.at(0, Joint::kNose).y, -500);
  EXPECT_EQ(read.findings.at(0).code, "poses_from_3d");
}

TEST(ReadPoses, GivesAnEmptyTrackWhenNobodyWasFound) {
  const PoseReadResult read = read_text_as_poses(R"({"version":1.3,"people":[]})", {.fps = 30});
  EXPECT_EQ(read.track.frame_count(), 1);
  EXPECT_FALSE(read.track.at(0, Joint::kLeftHip).present());
  EXPECT_THAT(read.findings, IsEmpty());
}

TEST(ReadPoses, NamesTheCauseOfWhatItCannotRead) {
  const std::string dlc = "scorer,S,S\nbodyparts,a,a\ncoords,x,y\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"file,infant\na.mp4,1\n", "is not a pose file"},
      {std::string("\0\0\0\030ftypmp42", 12), "kinfant analyze"},
      {R"({"format":1})", "no poses in a known layout"},
      {R"({"people":[{"pose_keypoints_2d":[1,2)", "broken or cut short"},
      {R"({"people":[{"pose_keypoints_2d":[1,2]}]})", "not a list of x, y and confidence"},
      {R"({"people":[{"pose_keypoints_2d":[1,"a",1]}]})", "must be number"},
      {R"({"people":[{"joints":[50,50,1]},{"joints":[50,50,1,60,60,1]}]})", "has 2 points"},
      {R"({"a1.jpg":{"people":[]},"b1.jpg":{"people":[]}})", "one recording"},
      {"\x89HDF\r\n\x1a\n and no more", "damaged or cut short"},
      {"frame,a_x,a_y\n", "holds no frames"},
      {"frame,a_x,a_y,b_x\n0,50,50,50\n", "'b' has no column for y"},
      {"frame,a_x,a_y,b_x,b_y\n0,50,50,50,50\n1,50,5", "p:3: the file ends in the middle"},
      {"frame,a_x,a_y\n0.5,50,50\n", "whole numbers"},
      {"frame,a_x,a_y\n0,1e300,50\n", "in no picture"},
      {"frame,time_s,a_x,a_y\n0,1,50,50\n1,1,50,50\n", "p:3: frame 1 at 1 s does not come after"},
      {dlc + "0,50,50\n0,60,60\n", "frame 0 comes twice"},
      {dlc + "labeled-data/v/img1.png,50,50\n", "labelled images"},
      {"scorer,S,S\nbodyparts,a,a\n0,50,50\n", "'coords'"},
  };
  for (const auto& [content, cause] : cases) {
    EXPECT_THAT(reading(content), FailsWith(cause)) << content;
  }
}

TEST(ReadPoses, RefusesWhatIsPastTheLimits) {
  const auto repeat = [](const std::string& text, int count) {
    std::string all = text;
    while (--count > 0) {
      all += "," + text;
    }
    return all;
  };
  const auto people = [](const std::string& list) { return R"({"people":[)" + list + "]}"; };
  EXPECT_THAT(reading("frame,a_x,a_y\n1000000000,50,50\n"), FailsWith("numbered 1000000000"));
  EXPECT_THAT(reading("frame,a_x,a_y\n0,50,50\n500000,50,50\n"), FailsWith("limit of 500000"));
  EXPECT_THAT(reading("frame,a_x,a_y\n0,50,50\n400000,50,50\n"), FailsWith("the limit is 120"));
  EXPECT_THAT(reading(std::string(100'000, '[')), FailsWith("nested more than 16"));
  EXPECT_THAT(reading(people(repeat("1", 1'000'001))), FailsWith("more than 1000000 values"));
  EXPECT_THAT(reading(people(repeat(R"({"joints":[50,50,1]})", 101))), FailsWith("100 people"));
  EXPECT_THAT(reading(people(R"({"joints":[)" + repeat("50,50,1", 1001) + "]}")),
              FailsWith("1001 points"));
  EXPECT_THAT(
      reading(R"([{"image_id":"200000.jpg","keypoints":[)" + repeat("50,50,1", 133) + "]}]"),
      FailsWith("20000000 points in all"));

  const TempFolder folder;
  std::filesystem::resize_file(folder.write("big.csv", std::string(5000, 'a')),
                               kMaxPoseFileBytes + 1);
  EXPECT_THAT([&] { return read_pose_file(folder / "big.csv", {}); }, FailsWith("too large"));
}

TEST(ReadPoses, TakesOnlyOneRecordingsFramesFromAFolder) {
  const TempFolder folder;
  const auto read = [&] { return read_pose_file(folder.path(), {.fps = 30}); };
  EXPECT_THAT(read, FailsWith("holds no OpenPose frames"));
  folder.write("a_9_keypoints.json", R"({"people":[]})");
  folder.write("a_11_keypoints.json", R"({"people":[]})");
  const std::string hash = sha256_of_input(folder.path());
  for (const char* other : {"._a_9_keypoints.json", "notes1.json", "a_10.png"}) {
    folder.write(other, "?");
  }
  EXPECT_EQ(read().track.frame_count(), 3);
  EXPECT_EQ(sha256_of_input(folder.path()), hash);

  std::filesystem::rename(folder / "a_11_keypoints.json", folder / "a_12_keypoints.json");
  const std::string renumbered = sha256_of_input(folder.path());
  EXPECT_NE(renumbered, hash);
  folder.write("a_12_keypoints.json", R"({"people":[{"joints":[50,50,1]}]})");
  EXPECT_NE(sha256_of_input(folder.path()), renumbered);

  folder.write("b_9_keypoints.json", R"({"people":[]})");
  EXPECT_THAT(read, FailsWith("not frames of one recording"));
}

TEST(ReadPoses, StartsYolosLabelsAtTheVideosFirstFrameAndNamesWhatIsWrongWithThem) {
  const TempFolder folder;
  const auto read = [&] { return read_pose_file(folder.path(), kSampleOptions); };
  folder.write("clip_2.txt", "");
  folder.write("clip_3.txt", "0 0.5 0.5 0.2 0.2 0.25 0.5 0.9\r\n\r\n");
  folder.write("classes.txt", "person");
  EXPECT_EQ(read().first_frame, 0);
  EXPECT_EQ(read().track.at(2, 0).x, 256);
  folder.write("clip_4.txt", "0 0.5 0.5 0.2 0.2 0.25\n");
  EXPECT_THAT(read, FailsWith("clip_4.txt:1: has 6 numbers"));
  folder.write("clip_2.txt", "0 0.5 0.5 0.2 0.2\n");
  EXPECT_THAT(read, FailsWith("a box and no points"));
  folder.write("clip_2.txt", "Notes");
  EXPECT_THAT(read, FailsWith("do not hold one frame each"));
}

TEST(IsPoseInput, LeavesBinaryFilesToTheVideoReaderWhateverTheirName) {
  const TempFolder folder;
  EXPECT_FALSE(is_pose_input(folder.write("a.csv", std::string("\0\0\0\030ftypmp42", 12))));
  EXPECT_FALSE(is_pose_input(folder.write("b", "YUV4MPEG2 W2 H2\nFRAME\naaaaaa")));
  EXPECT_TRUE(is_pose_input(folder.write("c.mp4", "frame,time_s")));
  EXPECT_THAT([&] { return is_pose_input(folder.write("d", "")); }, FailsWith("empty"));
}

PoseTrack random_track(std::mt19937& random, std::vector<double> times_s) {
  std::vector<std::string> names = Skeleton::coco17().names();
  names.insert(names.end(), {"=1+1", "Ear \"base\", é", "tail_x"});
  std::ranges::shuffle(names, random);
  PoseTrack track(Skeleton(names), std::move(times_s));
  std::uniform_real_distribution<double> unit;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    const double share_present = frame == 0 ? 1 : 1.5 * unit(random) - 0.25;
    for (Keypoint& point : track.pose(frame)) {
      if (unit(random) < share_present) {
        point = {4000 * unit(random) - 50, 2000 * unit(random), 1.2 * unit(random)};
      }
    }
  }
  track.set_source(std::array{"simulated", "rtmpose-m", "=cmd, x"}[random() % 3]);
  return track;
}

TEST(RoundTrip, KinfantsFileKeepsEveryNumberEvenAtUneven240Fps) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<double> times_s = {0};
    for (unsigned frame = random() % 20; frame > 0; --frame) {
      times_s.push_back(times_s.back() + std::uniform_real_distribution(0.8, 1.2)(random) / 240);
    }
    const PoseTrack track = random_track(random, times_s);
    const PoseTrack back = read_text_as_poses(to_kinfant_csv(track)).track;
    EXPECT_EQ(back.times_s(), track.times_s());
    EXPECT_EQ(back.skeleton().names(), track.skeleton().names());
    EXPECT_EQ(back.source(), track.source());
    EXPECT_THAT(numbers_of(back), Pointwise(NanSensitiveDoubleNear(0), numbers_of(track)));
  }
}

TEST(RoundTrip, OtherToolsFormatsKeepPositionsAndSource) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 20; ++trial) {
    const PoseTrack track = random_track(random, {0, 0.25, 0.5, 0.75, 1});
    const PoseTrack table = read_text_as_poses(to_deeplabcut_csv(track), {.fps = 4}).track;
    EXPECT_EQ(table.skeleton().names(), track.skeleton().names());
    EXPECT_EQ(table.source(), track.source());
    EXPECT_THAT(numbers_of(table), Pointwise(NanSensitiveDoubleNear(0), numbers_of(track)));

    const TempFolder folder;
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      folder.write(fmt::format("{}.json", frame), to_openpose_json(track, frame));
    }
    const PoseTrack frames = read_pose_file(folder.path(), {.fps = 4}).track;
    EXPECT_EQ(frames.source(), track.source());
    EXPECT_THAT(limb_positions(frames),
                Pointwise(NanSensitiveDoubleNear(0), limb_positions(track)));
  }
}

}  // namespace
}  // namespace kinfant::formats
