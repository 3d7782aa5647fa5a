// `tracker score` on recordings with true poses.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/pose_writers.h"
#include "formats/read_pose_file.h"
#include "support/process.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

class TrackerScoreCommand : public testing::Test {
 protected:
  void simulate(std::vector<std::string> options) const {
    options.insert(options.begin(), {"simulate", "-o", folder.path(), "--infants", "1"});
    ASSERT_EQ(run_kinfant(options).exit_code, 0);
  }

  Outcome try_score(const fs::path& input, std::vector<std::string> options) const {
    options.insert(options.begin(), {"tracker", "score", input, "-o", output, "--offline"});
    return run_kinfant(options);
  }

  json score(const fs::path& input, std::vector<std::string> options) const {
    const Outcome outcome = try_score(input, std::move(options));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return json::parse(read_text(output / "score.json"));
  }

  TempFolder folder;
  fs::path output = folder / "out";
  fs::path truth = folder / "simulated-1-001.csv";
  fs::path video = folder / "simulated-1-001.mp4";
};

TEST_F(TrackerScoreCommand, ScoresAnotherTrackersPosesWithinTheTrim) {
  simulate({"--seconds", "2"});
  // Five pixels out in the first second, and lost in the next.
  PoseTrack found = formats::read_pose_file(truth, {}).track;
  for (int frame = 0; frame < found.frame_count(); ++frame) {
    for (Keypoint& keypoint : found.pose(frame)) {
      keypoint = frame < 30 ? Keypoint{keypoint.x + 3, keypoint.y - 4, 1} : Keypoint{};
    }
  }
  const fs::path poses = folder.write("found.csv", formats::to_kinfant_csv(found));

  const json whole = score(poses, {"--truth", truth, "--mm-per-pixel", "2"});
  EXPECT_NEAR(whole["mean_error_px"], 5, 0.01);
  EXPECT_NEAR(whole["by_joint"]["left_knee"]["mean_error_mm"], 10, 0.02);
  EXPECT_NEAR(whole["mean_angle_error_deg"], 0, 0.01);
  EXPECT_EQ(whole["coverage"], 0.5);
  EXPECT_EQ(whole["pck"], 0.5);
  EXPECT_EQ(whole["worst_case_mm"].back()["share"], 0.5);

  const json trimmed = score(poses, {"--truth", truth, "--start", "0.49", "--end", "0.99"});
  EXPECT_EQ(trimmed["images"], 15);
  EXPECT_EQ(trimmed["pck"], 1);
  EXPECT_EQ(trimmed["mean_error_mm"], nullptr);
  EXPECT_EQ(json::parse(read_text(output / "keypoints.json"))[0]["image_id"], 15);
}

TEST_F(TrackerScoreCommand, TracksAVideoAndFindsTheTruthBesideIt) {
  simulate({"--seconds", "2", "--video", "--size", "400x300"});
  const json result = score(video, {"--end", "1.49"});
  EXPECT_EQ(result["images"], 45);
  EXPECT_GT(result["pck"], 0.8);
  EXPECT_EQ(result["provenance"]["pose_model"], "rtmpose-s");
  EXPECT_THAT(read_text(output / "report.html"), HasSubstr("Angles over time"));
}

TEST_F(TrackerScoreCommand, RefusesWhatItCannotPairOrWouldLose) {
  simulate({"--seconds", "2"});
  std::string rows = read_text(truth);
  rows.resize(rows.rfind('\n', rows.size() - 2) + 1);
  EXPECT_THAT(try_score(truth, {"--truth", folder.write("short.csv", rows)}).err,
              HasSubstr("has 59 frames"));
  EXPECT_THAT(try_score(truth, {}).err, HasSubstr("--truth"));
  EXPECT_THAT(try_score(truth, {"--truth", truth, "--trunk-mm", "0"}).err, HasSubstr("scale"));
  EXPECT_THAT(try_score(truth, {"--images", folder.path(), "--mirror"}).err, HasSubstr("--mirror"));

  folder.write("out/report.html", "an analysis");
  EXPECT_EQ(try_score(truth, {"--truth", truth}).exit_code, 2);
  EXPECT_EQ(read_text(output / "report.html"), "an analysis");
}

}  // namespace
}  // namespace kinfant
