// What a poses.csv takes along when it is analysed again.

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "commands/command_checks.h"
#include "formats/pose_writers.h"
#include "pose_samples/pose_samples.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

class PosesAnalysedAgain : public testing::Test {
 protected:
  [[nodiscard]] fs::path tracked(const std::string& source) const {
    PoseTrack track = sample_motion(150);
    track.set_source(source);
    return folder.write(
        "tracked.csv",
        formats::to_kinfant_csv(track, {.tracker_revision = 2,
                                        .findings = {{"camera_moves", "It moves."},
                                                     {"cut", "A cut.", Stretch{5, 6}}}}));
  }

  json analyze(const fs::path& input, const std::string& output, const Arguments& more = {}) const {
    EXPECT_TRUE(succeeded(run_kinfant(
        Arguments{"analyze", input, "-o", folder / output, "--min-usable", "2"} + more)));
    return json::parse(read_text(folder / output / "result.json"));
  }

  const TempFolder folder;
};

TEST_F(PosesAnalysedAgain, KeepTheirFindingsThroughAnalysisAndConversion) {
  const json first = analyze(tracked("rtmpose-s+flow"), "a");
  EXPECT_THAT(first["findings"].dump(), HasSubstr("camera_moves"));
  EXPECT_NEAR(first["findings"].back()["start_s"], 5, 1e-6);
  EXPECT_LE(first["usable_stretches"].back()["end_s"], 5);

  ASSERT_TRUE(succeeded(run_kinfant({"convert", folder / "a/poses.csv", "-o", folder / "c.csv"})));
  const json again = analyze(folder / "c.csv", "b");
  EXPECT_EQ(again["findings"], first["findings"]);
  EXPECT_EQ(again["measures"], first["measures"]);
  EXPECT_EQ(again["provenance"]["tracker"], "rtmpose-s+flow");
  EXPECT_EQ(again["provenance"]["tracker_revision"], 2);
}

TEST_F(PosesAnalysedAgain, NameNoTrackerOnceEditedAndStaySimulated) {
  for (const std::string source : {"rtmpose-s+flow", "simulated"}) {
    const std::string text = read_text(tracked(source));
    analyze(folder.write("e.csv", boost::replace_first_copy(text, ",322,300,", ",325,300,")), "a");
    const json result = analyze(folder / "a/poses.csv", "b");
    EXPECT_EQ(result["provenance"]["tracker"], "edited");
    EXPECT_EQ(result["provenance"]["tracker_revision"], nullptr);
    EXPECT_EQ(result["simulated"], source == "simulated");
    EXPECT_THAT(result["findings"].dump(), HasSubstr("poses_edited"));
  }
}

TEST_F(PosesAnalysedAgain, AreNotFlippedASecondTime) {
  const json first = analyze(tracked("rtmpose-s+flow"), "a", {"--mirror"});
  EXPECT_EQ(analyze(folder / "a/poses.csv", "b", {"--mirror"})["measures"], first["measures"]);
  EXPECT_TRUE(read_text(folder / "b/poses.csv") == read_text(folder / "a/poses.csv"));
}

TEST_F(PosesAnalysedAgain, NameTheTrackerOfASimulatedVideo) {
  PoseTrack track = sample_motion(150);
  track.set_source("simulated");
  analyze(folder.write("t.csv", formats::to_kinfant_csv(
                                    track, {.tracker_revision = 2, .tracker = "rtmpose-m+flow"})),
          "a");
  ASSERT_TRUE(succeeded(run_kinfant({"convert", folder / "a/poses.csv", "-o", folder / "c.csv"})));

  const json result = analyze(folder / "c.csv", "b");

  EXPECT_EQ(result["provenance"]["tracker"], "rtmpose-m+flow");
  EXPECT_EQ(result["simulated"], true);
}

TEST(BatchOfAFolder, TakesEachFolderOfFramesAndEachArrayForOneRecording) {
  const TempFolder folder;
  fs::create_directory(folder / "in");
  int frame_count = 10;
  for (const PoseSample& sample : pose_samples()) {
    if (sample.name == "Pose2Sim" || sample.name == "Yolo" || sample.name == "MmPoseImages") {
      sample.write(folder / "in" / sample.name, sample_motion(++frame_count));
    } else if (sample.name == "Npy") {
      sample.write(folder / "in/array.npy", sample_motion(++frame_count));
    } else if (sample.name == "MmPoseCoco") {
      fs::create_directory(folder / "in/videos");
      sample.write(folder / "in/videos/baby1.json", sample_motion(++frame_count));
      sample.write(folder / "in/videos/baby2.json", sample_motion(++frame_count));
    }
  }
  ASSERT_TRUE(succeeded(run_kinfant({"batch", folder / "in", "-o", folder / "study", "--fps", "25",
                                     "--picture-size", "1024x512"})));
  EXPECT_EQ(read_rows(folder / "study/recordings.csv").size(), 6);
}

}  // namespace
}  // namespace kinfant
