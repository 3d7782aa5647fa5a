#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <csignal>
#include <map>

#include "commands/command_checks.h"
#include "formats/pose_writers.h"
#include "kinfant/point.h"
#include "support/puppet.h"
#include "system/sha256.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr double kRateHz = 30;
constexpr double kWaveHz = 1;
constexpr double kKneeAngleDeg = 120;

/// In pixels, with a trunk of 100. The forearms wave; the knees hold a fixed angle.
std::map<std::string, Point> pose_at(double time_s) {
  const double wave_rad = 0.4 * std::sin(2 * std::numbers::pi * kWaveHz * time_s);
  const Point elbow = {70, -80};
  const Point knee = Point{22, 0} + rotate({0, 52}, -0.6);
  const std::map<std::string, Point> left = {
      {"shoulder", {32, -100}},
      {"elbow", elbow},
      {"wrist", elbow + rotate({40, 0}, wave_rad - 0.9)},
      {"hip", {22, 0}},
      {"knee", knee},
      {"ankle", knee + rotate({0, 48}, to_radians(180 - kKneeAngleDeg) - 0.6)}};
  std::map<std::string, Point> pose;
  for (const auto& [name, point] : left) {
    pose["left_" + name] = {320 + point.x, 240 + point.y};
    pose["right_" + name] = {320 - point.x, 240 + point.y};
  }
  return pose;
}

std::string pose_file(double duration_s, std::string_view source = "test") {
  std::string text = "frame,time_s";
  for (const auto& [name, point] : pose_at(0)) {
    text += fmt::format(",{0}_x,{0}_y,{0}_confidence", name);
  }
  text += ",source\n";
  for (int frame = 0; frame < duration_s * kRateHz; ++frame) {
    text += fmt::format("{},{}", frame, frame / kRateHz);
    for (const auto& [name, point] : pose_at(frame / kRateHz)) {
      text += fmt::format(",{:.2f},{:.2f},0.9", point.x, point.y);
    }
    text += fmt::format(",{}\n", source);
  }
  return text;
}

class Analyze : public testing::Test {
 protected:
  Outcome analyze(const fs::path& input, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"analyze", input, "-o", output});
    return run_kinfant(options);
  }

  [[nodiscard]] json result() const { return json::parse(read_text(output / "result.json")); }
  [[nodiscard]] std::string report() const { return read_text(output / "report.html"); }

  /// The hash of every file in the output folder, hidden ones too.
  [[nodiscard]] std::map<std::string, std::string> outputs() const {
    std::map<std::string, std::string> hashes;
    for (const std::string& name : list_folder(output)) {
      hashes[name] = system::sha256_of_file(output / name);
    }
    return hashes;
  }

  TempFolder folder;
  fs::path output = folder / "out";
  fs::path waving = folder.write("waving.csv", pose_file(20));
};

TEST_F(Analyze, WritesThreeFilesAndEndsWithTheVerdictAndTheReport) {
  const Outcome outcome = analyze(waving);

  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err,
              testing::EndsWith(fmt::format(
                  "Assessable: 20 s usable of 20 s.\nReport: {}/report.html\n", output.string())));
  EXPECT_THAT(list_folder(output), ElementsAre("poses.csv", "report.html", "result.json"));
  EXPECT_EQ(analyze(waving, {"--quiet"}).err, "");
}

TEST_F(Analyze, TheResultDescribesTheRecordingAndItsKnownMotion) {
  ASSERT_EQ(analyze(waving, {"--age", "12+3"}).exit_code, 0);

  const json file = result();
  EXPECT_EQ(file.at("format"), 1);
  EXPECT_EQ(file.at("assessable"), true);
  EXPECT_EQ(file.at("simulated"), false);
  EXPECT_EQ(file.at("age_days"), 87);
  EXPECT_EQ(file.at("frames"), 600);
  EXPECT_EQ(file.at("duration_s"), 20);
  EXPECT_EQ(file.at("usable_s"), 20);
  EXPECT_EQ(file.at("usable_stretches"), json::parse(R"([{"start_s": 0, "end_s": 20}])"));
  EXPECT_EQ(file.at("predictions"), json::array());
  EXPECT_NEAR(file.at("measures").at("left_knee_angle_mean_deg"), kKneeAngleDeg, 0.5);
  EXPECT_NEAR(file.at("measures").at("left_wrist_peak_frequency_hz"), kWaveHz, 0.1);
  // A forearm of 0.4 trunk lengths sweeps 4 x 0.4 radians a second.
  EXPECT_NEAR(file.at("measures").at("left_wrist_speed_mean"), 0.64, 0.03);
}

TEST_F(Analyze, GivesEachJointsCoverageAndTheCauseOfAGap) {
  const PoseTrack track = without(puppet(wriggling(), 20), {Joint::kLeftWrist}, {5, 10});
  const fs::path gappy = folder.write("gappy.csv", formats::to_kinfant_csv(track));
  ASSERT_EQ(analyze(gappy, {"--picture-size", "800x900"}).exit_code, 0);

  const json file = result();
  EXPECT_EQ(file.at("coverage").at("left_wrist"), 0.75);
  EXPECT_EQ(file.at("coverage").at("right_wrist"), 1);
  EXPECT_THAT(file.at("findings").at(0).at("message"), HasSubstr("inside the picture"));
  EXPECT_THAT(report(), HasSubstr(R"(data-coverage="left_wrist">75%<)"));
}

TEST_F(Analyze, ProvenanceNamesTheInputAndNoFolder) {
  ASSERT_EQ(analyze(waving, {"--min-usable", "7.5"}).exit_code, 0);

  const json provenance = result().at("provenance");
  EXPECT_EQ(provenance.at("input_name"), "waving.csv");
  EXPECT_EQ(provenance.at("input_sha256"), run({"sha256sum", waving}).out.substr(0, 64));
  EXPECT_EQ(provenance.at("tracker"), "test");
  EXPECT_EQ(provenance.at("weights_sha256"), nullptr);
  EXPECT_EQ(provenance.at("settings").at("min_usable_s"), 7.5);
  EXPECT_THAT(result().dump() + report(), Not(HasSubstr(folder.path().filename())));
}

TEST_F(Analyze, TooLittleUsableTimeIsAResultWithTheSameMeasuresAllNull) {
  ASSERT_EQ(analyze(waving).exit_code, 0);
  json measures = result().at("measures");
  for (json& value : measures) {
    value = nullptr;
  }

  const Outcome outcome = analyze(folder.write("short.csv", pose_file(10)));

  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("Not assessable: 10 s usable"));
  EXPECT_EQ(result().at("assessable"), false);
  EXPECT_EQ(result().at("measures"), measures);
  EXPECT_EQ(result().at("active_stretches"), json::array());
  EXPECT_FALSE(result().at("findings").empty());
}

TEST_F(Analyze, ASimulatedInfantStaysLabelled) {
  ASSERT_EQ(analyze(folder.write("a.csv", pose_file(16, "simulated"))).exit_code, 0);
  EXPECT_THAT(analyze(output / "poses.csv").err, HasSubstr("simulated infant"));
  EXPECT_EQ(result().at("simulated"), true);
}

TEST_F(Analyze, TheWrittenPosesGiveTheSameMeasures) {
  ASSERT_EQ(analyze(waving).exit_code, 0);
  const json first = result();
  ASSERT_EQ(analyze(output / "poses.csv").exit_code, 0);
  EXPECT_EQ(result().at("measures"), first.at("measures"));
}

TEST_F(Analyze, AnInputThatIsTheFoldersOwnPoseFileKeepsEveryByte) {
  const std::string original = "\xEF\xBB\xBF" + pose_file(16);
  const fs::path input = folder.write("out/poses.csv", original);
  fs::create_symlink(input, folder / "link.csv");

  for (const fs::path& spelling : {input, folder / "out/../out/poses.csv", folder / "link.csv"}) {
    EXPECT_EQ(analyze(spelling).exit_code, 0);
    EXPECT_EQ(system::sha256_of_file(input), system::sha256(original));
  }
}

TEST_F(Analyze, RefusesToReplaceAnInputNamedLikeAnotherOutput) {
  const fs::path input = folder.write("out/result.json", pose_file(16));
  const auto before = outputs();

  const Outcome outcome = analyze(input);

  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("would replace this input"));
  EXPECT_EQ(outputs(), before);
}

TEST_F(Analyze, ChecksTheOutputFolderBeforeReadingTheInput) {
  output = waving / "out";
  const Outcome outcome = analyze(folder.write("bad.csv", "not,a\npose,file\n"));
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot be written"));
}

TEST_F(Analyze, NamesTheLimbJointsThatAreMissing) {
  std::string text = pose_file(1);
  for (std::size_t at = 0; (at = text.find("ankle")) != std::string::npos;) {
    text.replace(at, 5, "tail");
  }

  const Outcome outcome = analyze(folder.write("no_ankles.csv", text));

  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("lacks left_ankle, right_ankle."));
}

TEST_F(Analyze, BadOptionsAndAbsentInputsWriteNothing) {
  EXPECT_THAT(analyze(waving, {"--age", "12.3"}).err, HasSubstr("ambiguous"));
  EXPECT_EQ(analyze(waving, {"--min-usable", "-1"}).exit_code, 2);
  EXPECT_EQ(analyze(waving, {"--min-usable", "nan"}).exit_code, 2);
  EXPECT_EQ(analyze(folder / "absent.csv").exit_code, 2);
  EXPECT_FALSE(fs::exists(output));
}

TEST_F(Analyze, AnAgeBeforeTermIsNotTakenForAnOption) {
  ASSERT_EQ(analyze(waving, {"--age", "-3+2"}).exit_code, 0);
  EXPECT_EQ(result().at("age_days"), -19);
}

TEST_F(Analyze, AFileNameThatIsNotUtf8IsShownWithAReplacementCharacter) {
  ASSERT_EQ(analyze(folder.write("b\xE9 (1).csv", pose_file(16))).exit_code, 0);
  EXPECT_EQ(result().at("provenance").at("input_name"), "b\uFFFD (1).csv");
  EXPECT_THAT(report(), HasSubstr("b\uFFFD (1).csv"));
  EXPECT_THAT(report(), Not(HasSubstr("b\xE9")));
}

TEST_F(Analyze, ASingleFrameIsNotAssessableWhateverTheMinimum) {
  ASSERT_EQ(analyze(folder.write("one.csv", pose_file(0.01)), {"--min-usable", "0"}).exit_code, 0);
  EXPECT_EQ(result().at("assessable"), false);
}

TEST_F(Analyze, AFullDiskLeavesEarlierResultsWhole) {
  ASSERT_EQ(analyze(waving).exit_code, 0);
  const auto before = outputs();
  const fs::path other = folder.write("other.csv", pose_file(0.2));

  // The OpenMP runtime needs 1,024 bytes to load. At 5,000 the poses fit and the report does not.
  // The message cannot be written either.
  for (const char* limit : {"--fsize=1024", "--fsize=5000"}) {
    const Outcome outcome = run({"sh", "-c", R"(exec "$@" 2>/dev/full)", "sh", "prlimit", limit,
                                 kinfant_program(), "analyze", other, "-o", output});
    EXPECT_EQ(outcome.exit_code, 2) << limit;
    EXPECT_EQ(outputs(), before) << limit;
  }
}

TEST_F(Analyze, AnInterruptLeavesEarlierResultsWhole) {
  ASSERT_EQ(analyze(waving).exit_code, 0);
  const auto before = outputs();

  Process process(
      {kinfant_program(), "analyze", folder.write("long.csv", pose_file(1200)), "-o", output});
  ASSERT_TRUE(wait_until([&] { return !process.err().empty(); }));
  process.send(SIGINT);

  EXPECT_EQ(process.wait().exit_code, 130);
  EXPECT_EQ(outputs(), before);
}

TEST_F(Analyze, EveryMiniRgbdFileGivesMeasuresThatItsWrittenPosesRepeat) {
  SKIP_WITHOUT_TEST_DATA();
  for (const auto& [set, min_usable] :
       {std::pair("minirgbd-truth", "15"), std::pair("minirgbd-openpose", "5")}) {
    for (int infant = 1; infant <= 12; ++infant) {
      const fs::path input = test_data() / set / fmt::format("seq{:02}.csv", infant);
      SCOPED_TRACE(input);
      ASSERT_EQ(analyze(input, {"--min-usable", min_usable}).exit_code, 0);
      const json measures = result().at("measures");
      EXPECT_TRUE(measures.at("left_wrist_speed_mean").is_number());
      // OpenPose loses the last infant's legs as they move. In the frames that are left, the true
      // left ankle is 23% slower than in all, and its knee 10 degrees straighter.
      const bool lost = input.parent_path().filename() == "minirgbd-openpose" && infant == 12;
      EXPECT_EQ(measures.at("left_knee_angle_mean_deg").is_null(), lost);
      EXPECT_EQ(result().at("findings").dump().find("lost_in_movement") != std::string::npos, lost);
      EXPECT_THAT(report(), HasSubstr("id=\"measures\""));

      ASSERT_EQ(analyze(output / "poses.csv", {"--min-usable", min_usable}).exit_code, 0);
      EXPECT_EQ(result().at("measures"), measures);
    }
  }
}

}  // namespace
}  // namespace kinfant
