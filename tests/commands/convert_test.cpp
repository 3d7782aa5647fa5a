#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "commands/command_checks.h"
#include "pose_samples/pose_samples.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Convert : public testing::Test {
 protected:
  [[nodiscard]] Outcome convert(const fs::path& from, const fs::path& to,
                                std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"convert", folder / from, "-o", folder / to});
    return run_kinfant(options);
  }

  const TempFolder folder;
  const std::string poses =
      "frame,time_s,left_wrist_x,left_wrist_y,left_wrist_confidence,source\n"
      "0,0,10.5,20,0.9,simulated\n1,0.04,,,,simulated\n2,0.08,12,22,1,simulated\n";
  const fs::path input = folder.write("in.csv", poses);
};

TEST_F(Convert, WritesDeepLabCutsCsvAndReadsItBack) {
  const Outcome outcome = convert(input, "dlc.csv", {"--to", "deeplabcut"});
  EXPECT_THAT(outcome.err, HasSubstr("The rate is 25 frames a second."));
  EXPECT_EQ(read_text(folder / "dlc.csv"),
            "scorer,kinfant_simulated,kinfant_simulated,kinfant_simulated\n"
            "bodyparts,left_wrist,left_wrist,left_wrist\ncoords,x,y,likelihood\n"
            "0,10.5,20,0.9\n1,,,\n2,12,22,1\n");
  EXPECT_TRUE(refused(convert("dlc.csv", "back.csv"), "--fps"));
  EXPECT_FALSE(fs::exists(folder / "back.csv"));
  EXPECT_EQ(convert("dlc.csv", "back.csv", {"--fps", "25"}).exit_code, 0);
  EXPECT_EQ(read_text(folder / "back.csv"), poses);
}

TEST_F(Convert, WritesAFolderOfOpenPoseFramesAndReplacesOnlyItsOwn) {
  ASSERT_EQ(convert(input, "frames", {"--to", "openpose"}).exit_code, 0);
  const auto people = [&](const std::string& number) {
    return json::parse(
               read_text(folder / "frames" / ("poses_00000000000" + number + "_keypoints.json")))
        .at("people");
  };
  std::vector<double> expected(54);
  std::ranges::copy(std::array{10.5, 20.0, 0.9}, expected.begin() + 21);  // LWrist is point 7.
  EXPECT_EQ(people("0").at(0).at("pose_keypoints_2d").get<std::vector<double>>(), expected);
  EXPECT_EQ(people("1"), json::array());

  folder.write("short.csv", "frame,time_s,nose_x,nose_y\n0,0,50,50\n");
  ASSERT_EQ(convert("short.csv", "frames", {"--to", "openpose"}).exit_code, 0);
  EXPECT_THAT(list_folder(folder / "frames"), ElementsAre("poses_000000000000_keypoints.json"));

  folder.write("theirs/poses_000000000000_keypoints.json", R"({"version":1.3,"people":[]})");
  EXPECT_TRUE(refused(convert(input, "theirs", {"--to", "openpose"}), "is there already"));
  EXPECT_TRUE(refused(convert(input, ".", {"--to", "openpose"}), "holds other files"));
  EXPECT_TRUE(
      refused(convert("frames", "frames", {"--to", "openpose", "--fps", "25"}), "is the input"));
}

TEST_F(Convert, NeverWritesOverItsInputOrAnUnrelatedFile) {
  fs::create_symlink(input, folder / "link.csv");
  folder.write("cohort.csv", "file,infant\n");
  EXPECT_TRUE(refused(convert(input, "in.csv"), "is the input"));
  EXPECT_TRUE(refused(convert("link.csv", "in.csv"), "is the input"));
  EXPECT_TRUE(refused(convert(input, "cohort.csv"), "is there already"));
  EXPECT_EQ(read_text(input), poses);
  EXPECT_EQ(read_text(folder / "cohort.csv"), "file,infant\n");
}

TEST_F(Convert, ReplacesItsEarlierOutputOnlyWhenTheNewOneIsWhole) {
  ASSERT_EQ(convert(input, "out/p.csv").exit_code, 0);
  pose_samples().front().write(folder / "long.csv", sample_motion(100));
  const Outcome full_disk = run({"prlimit", "--fsize=4000", kinfant_program(), "convert",
                                 folder / "long.csv", "-o", folder / "out/p.csv"});
  EXPECT_TRUE(refused(full_disk, "cannot be written"));
  EXPECT_THAT(list_folder(folder / "out"), ElementsAre("p.csv"));
  EXPECT_EQ(read_text(folder / "out/p.csv"), poses);
  EXPECT_EQ(convert("long.csv", "out/p.csv").exit_code, 0);
  EXPECT_THAT(read_text(folder / "out/p.csv"), StartsWith("frame,time_s,nose_x"));
}

TEST_F(Convert, TakesThePictureSizeAndTheUsersJointNames) {
  folder.write("own.csv", "frame,paw_x,paw_y,=1+1_x,=1+1_y\n1,0.5,0.25,0.25,0.5\n");
  EXPECT_TRUE(refused(convert("own.csv", "p.csv"), "--picture-size"));
  const Outcome outcome =
      convert("own.csv", "p.csv",
              {"--joint", "left_wrist=paw", "--picture-size", "640x480", "--fps", "30"});
  EXPECT_THAT(outcome.err, HasSubstr("An analysis would also need left_shoulder"));
  EXPECT_EQ(read_text(folder / "p.csv"),
            "frame,time_s,left_wrist_x,left_wrist_y,left_wrist_confidence,"
            "'=1+1_x,'=1+1_y,'=1+1_confidence\n0,0,320,120,,160,240,\n");
}

TEST_F(Convert, SaysHowToWriteAnOptionThatItCannotRead) {
  EXPECT_TRUE(refused(convert(input, "p.csv", {"--picture-size", "640"}), "as in 1920x1080"));
  EXPECT_TRUE(refused(convert(input, "p.csv", {"--subject", "left"}), "as in 640,360"));
  EXPECT_TRUE(refused(convert(input, "p.csv", {"--joint", "paw"}), "as in left_wrist=paw1"));
  EXPECT_TRUE(refused(convert(input, "p.csv", {"--fps", "nan"}), "--fps"));
  EXPECT_TRUE(refused(convert(input, "p.csv", {"--to", "sleap"}), "deeplabcut"));
}

TEST_F(Convert, GivesOneLineForABrokenHdf5File) {
  write_sleap_h5(folder / "p.h5", sample_motion(50));
  fs::resize_file(folder / "p.h5", fs::file_size(folder / "p.h5") / 2);
  const Outcome outcome = convert("p.h5", "p.csv", {"--fps", "25"});
  EXPECT_TRUE(refused(outcome, "damaged or cut short"));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
}

TEST(PoseFormats, OneMotionGivesTheSameMeasuresInEveryFormat) {
  const TempFolder folder;
  const PoseTrack motion = sample_motion(200);
  json expected;
  for (const PoseSample& sample : pose_samples()) {
    SCOPED_TRACE(sample.name);
    sample.write(folder / sample.name, motion);
    const Outcome outcome =
        run_kinfant({"analyze", folder / sample.name, "-o", folder / "out", "--fps", "25",
                     "--picture-size", "1024x512", "--min-usable", "5"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const json result = json::parse(read_text(folder / "out/result.json"));
    ASSERT_EQ(result.at("assessable"), true) << result.at("findings");
    expected = expected.is_null() ? result.at("measures") : expected;
    for (const auto& [name, value] : expected.items()) {
      const json& found = result.at("measures").at(name);
      ASSERT_EQ(found.is_null(), value.is_null()) << name;
      if (!value.is_null()) {
        ASSERT_NEAR(found.get<double>(), value.get<double>(), 1e-6) << name;
      }
    }
  }
  // The elbow, 0.5 trunk lengths out, goes 4 times 0.4 radians in each period of 2 s.
  EXPECT_NEAR(expected.at("left_elbow_speed_mean").get<double>(), 0.4, 0.02);
}

}  // namespace
}  // namespace kinfant
