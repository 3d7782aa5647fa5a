// Whole commands on simulated videos, with the real pose network.

#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "commands/command_checks.h"
#include "formats/read_pose_file.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class VideoCommand : public testing::Test {
 protected:
  /// The video; its true poses are beside it.
  fs::path simulate(const std::string& seconds, const std::string& fps = "30",
                    const std::string& size = "400x300") const {
    const fs::path cohort = folder / ("simulated-" + fps);
    const Outcome outcome = run_kinfant({"simulate", "-o", cohort, "--infants", "1", "--video",
                                         "--seconds", seconds, "--fps", fps, "--size", size});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return cohort / read_column(cohort / "cohort.csv", "file").at(0);
  }

  Outcome try_analyze(const fs::path& input, std::vector<std::string> options = {}) const {
    options.insert(options.begin(),
                   {"analyze", input, "-o", output, "--offline", "--min-usable", "2"});
    return run_kinfant(options);
  }

  json analyze(const fs::path& input, std::vector<std::string> options = {}) const {
    const Outcome outcome = try_analyze(input, std::move(options));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return json::parse(read_text(output / "result.json"));
  }

  [[nodiscard]] PoseTrack poses() const {
    return formats::read_pose_file(output / "poses.csv", {}).track;
  }

  static PoseTrack truth_of(fs::path video) {
    return formats::read_pose_file(video.replace_extension(".csv"), {}).track;
  }

  /// The share of the limb joints within 0.2 trunks of the truth.
  static double share_right(const PoseTrack& found, const PoseTrack& truth) {
    using enum Joint;
    const double trunk_px =
        distance(midpoint(truth.position(0, kLeftShoulder), truth.position(0, kRightShoulder)),
                 midpoint(truth.position(0, kLeftHip), truth.position(0, kRightHip)));
    double right = 0;
    for (int frame = 0; frame < found.frame_count(); ++frame) {
      for (const Joint joint : kLimbJoints) {
        right +=
            distance(found.position(frame, joint), truth.position(frame, joint)) < 0.2 * trunk_px;
      }
    }
    return right / (truth.frame_count() * kLimbJoints.size());
  }

  TempFolder folder;
  fs::path output = folder / "out";
};

TEST_F(VideoCommand, GivesPosesAResultAndAReportThatThePosesGiveAgain) {
  const fs::path video = simulate("6");
  const json result = analyze(video);

  EXPECT_THAT(list_folder(output),
              ElementsAre("motion.csv", "poses.csv", "report.html", "result.json"));
  EXPECT_GT(share_right(poses(), truth_of(video)), 0.95);
  EXPECT_EQ(result["assessable"], true);
  EXPECT_EQ(result["frames"], 180);
  EXPECT_EQ(result["simulated"], true);
  EXPECT_EQ(poses().source(), "simulated");
  EXPECT_EQ(result["provenance"]["tracker"], "rtmpose-s+flow");
  EXPECT_THAT(result["provenance"]["weights_sha256"].get<std::string>(), HasSubstr("85c5d669"));
  EXPECT_GT(result["measures"]["quantity_of_motion_mean"], 0);
  EXPECT_THAT(try_analyze(output / "poses.csv").err, HasSubstr("the only record"));
  fs::copy(output, folder / "copy");
  EXPECT_EQ(analyze(folder / "copy" / "poses.csv")["measures"], result["measures"]);

  // Other poses do not inherit the video's frame differences.
  analyze(fs::path(video).replace_extension(".csv"));
  EXPECT_FALSE(fs::exists(output / "motion.csv"));
  EXPECT_THAT(try_analyze(output / "poses.csv", {"--mirror"}).err, HasSubstr("replace this input"));

  folder.write("out/motion.csv", "the user's own");
  EXPECT_THAT(try_analyze(video).err, HasSubstr("is not Kinfant's"));
}

TEST_F(VideoCommand, MeasuresTheSameAtAnyRateAndSize) {
  const json truth = analyze(simulate("6").replace_extension(".csv"))["measures"];
  for (const auto& [fps, size] : {std::pair("25", "1280x720"), std::pair("120", "640x480")}) {
    const json measures = analyze(simulate("6", fps, size))["measures"];
    // One limb over six seconds can be off by a sixth, as when a wrist crosses the trunk's outline.
    double ratio = 0;
    for (const Limb& limb : kLimbs) {
      const std::string name = std::string(limb.name) + "_speed_mean";
      const double own = measures[name].get<double>() / truth[name].get<double>();
      EXPECT_NEAR(own, 1, 0.25) << fps << name;
      ratio += own / kLimbs.size();
    }
    EXPECT_NEAR(ratio, 1, 0.1) << fps;
    EXPECT_NEAR(measures["left_knee_angle_mean_deg"], truth["left_knee_angle_mean_deg"], 8) << fps;
  }
}

class EditedVideo : public VideoCommand {
 protected:
  /// The result for the video after one of FFmpeg's filter graphs.
  json edited(const std::string& filters) const {
    run_ffmpeg({"-y", "-i", video, "-filter_complex", filters, "-fps_mode", "passthrough",
                "-enc_time_base", "1/90000", "-c:v", "libopenh264", "-b:v", "4M",
                folder / "edited.mp4"});
    return analyze(folder / "edited.mp4", {"--no-adapt"});
  }

  static void expect_measures_of(const json& clean, const json& result) {
    const auto ratio = [&](const std::string& name) {
      return result["measures"][name].get<double>() / clean["measures"][name].get<double>();
    };
    for (const Limb& limb : kLimbs) {
      EXPECT_NEAR(ratio(std::string(limb.name) + "_speed_mean"), 1, 0.05) << limb.name;
    }
    EXPECT_NEAR(ratio("quantity_of_motion_mean"), 1, 0.15);
    EXPECT_NEAR(ratio("quantity_of_motion_sd"), 1, 0.15);
  }

  static std::vector<std::string> codes_of(const json& result) {
    std::vector<std::string> codes;
    for (const json& finding : result["findings"]) {
      codes.push_back(finding["code"]);
    }
    return codes;
  }

  fs::path video = simulate("10", "30", "480x360");
};

TEST_F(EditedVideo, RepeatedFramesLateTimesAndACutLeaveTheMeasuresAsTheyWere) {
  const json clean = edited("null");
  const json doubled = edited("fps=60");
  expect_measures_of(clean, doubled);
  EXPECT_EQ(doubled["frames"], 600);
  EXPECT_EQ(codes_of(doubled), codes_of(clean));
  EXPECT_NEAR(doubled["coverage"]["left_wrist"], clean["coverage"]["left_wrist"], 0.02);

  expect_measures_of(clean, edited("settb=1/90000,setpts=PTS+random(0)*234"));

  const json cut = edited(
      "split[a][b];[b]crop=iw/1.25:ih/1.25,scale=480:360[c];[a][c]overlay=enable='gte(t,5)'");
  EXPECT_THAT(codes_of(cut), testing::Contains("cut"));
  EXPECT_GT(cut["usable_s"], 9.5);
  expect_measures_of(clean, cut);
}

TEST_F(EditedVideo, ALowRateThatRepeatsHideIsMeasuredAsThatRate) {
  const json low = edited("fps=15");
  const json hidden = edited("fps=15,fps=30");
  expect_measures_of(low, hidden);
  EXPECT_THAT(codes_of(hidden), testing::IsSupersetOf({"repeated_frames", "low_frame_rate"}));
  EXPECT_THAT(hidden["findings"].dump(), Not(HasSubstr("tracker gave no pose")));
  EXPECT_NEAR(hidden["coverage"]["left_wrist"], low["coverage"]["left_wrist"], 0.03);
}

TEST_F(EditedVideo, AFreezeIsLeftOut) {
  const json result = edited("split[a][b];[a][b]freezeframes=first=120:last=209:replace=120");
  EXPECT_THAT(codes_of(result), ElementsAre("frozen_picture"));
  EXPECT_NEAR(result["findings"][0]["start_s"], 4, 0.1);
  EXPECT_NEAR(result["findings"][0]["end_s"], 7, 0.1);
  EXPECT_NEAR(result["usable_s"], 6.75, 0.3);
}

TEST_F(VideoCommand, TracksThePictureThatAPlayerShows) {
  const fs::path video = simulate("1");
  run_ffmpeg({"-i", video, "-vf", "transpose=clock,hflip", "-c:v", "ffv1", folder / "turned.mkv"});
  run_ffmpeg(
      {"-i", folder / "turned.mkv", "-c:v", "libopenh264", "-b:v", "3M", folder / "turned.mp4"});
  run_ffmpeg({"-display_rotation", "-90", "-display_hflip", "-i", folder / "turned.mp4", "-c",
              "copy", folder / "tagged.mp4"});

  const json result = analyze(folder / "tagged.mp4");
  EXPECT_GT(share_right(poses(), truth_of(video)), 0.95);
  EXPECT_EQ(result["provenance"]["settings"]["display_mirrored"], true);
}

TEST_F(VideoCommand, MirrorGivesBackTheInfantsOwnSides) {
  const fs::path video = simulate("1");
  run_ffmpeg({"-i", video, "-vf", "hflip", "-c:v", "ffv1", folder / "selfie.mkv"});
  analyze(folder / "selfie.mkv", {"--mirror"});
  EXPECT_GT(share_right(poses(), truth_of(video)), 0.95);
}

TEST_F(VideoCommand, RunsTheNetworkOnEveryFrameIfAsked) {
  const fs::path video = simulate("1");
  EXPECT_EQ(analyze(video, {"--per-frame"})["provenance"]["tracker"], "rtmpose-s");
  EXPECT_GT(share_right(poses(), truth_of(video)), 0.95);
}

TEST_F(VideoCommand, TrimsVideosAndPoseFilesAndKeepsTheirTimes) {
  const fs::path video = simulate("6");
  for (const fs::path& input : {video, fs::path(video).replace_extension(".csv")}) {
    const json result = analyze(input, {"--start", "1", "--end", "5"});
    ASSERT_EQ(result["usable_stretches"].size(), 1);
    EXPECT_NEAR(result["usable_stretches"][0]["start_s"], 1, 0.3);
    EXPECT_NEAR(result["usable_stretches"][0]["end_s"], 5, 0.3);
    EXPECT_THAT(result["findings"].dump(), HasSubstr(R"("code":"trimmed")"));
    EXPECT_FALSE(poses().at(29, Joint::kLeftHip).present());
    EXPECT_TRUE(poses().at(30, Joint::kLeftHip).present());
  }
}

TEST_F(VideoCommand, NamesTheCauseOfEachRefusalAndWritesNothing) {
  const fs::path video = simulate("1");
  const std::vector<std::pair<std::vector<std::string>, std::string>> refusals = {
      {{"--start", "5"}, "lasts only 1.0 s"},
      {{"--start", "2", "--end", "1"}, "--end is 1"},
      {{"--subject", "900,20"}, "outside the picture"},
      {{"--fps", "240"}, "plays at about 30"},
      {{"--person", "2"}, "Use --subject"},
      {{"--device", "cuda"}, "without CUDA"},
      {{"--pose-model", video}, "cannot be loaded as an ONNX network"}};
  for (const auto& [options, cause] : refusals) {
    EXPECT_TRUE(refused(try_analyze(video, options), cause));
  }
  const Outcome offline = run({"env", "KINFANT_MODELS=" + (folder / "models").string(),
                               kinfant_program(), "analyze", video, "-o", output, "--offline"});
  EXPECT_EQ(offline.exit_code, 2);
  EXPECT_THAT(offline.err, HasSubstr((folder / "models" / "rtmpose-s.onnx").string()));
  EXPECT_THAT(list_folder(output), testing::IsEmpty());
}

TEST_F(VideoCommand, CtrlCWhileTrackingLeavesEarlierResultsWhole) {
  const fs::path video = simulate("6");
  folder.write("out/result.json", "earlier");
  Process process({kinfant_program(), "analyze", video, "-o", output, "--offline", "--per-frame"});
  ASSERT_TRUE(wait_until([&] { return !process.err().empty(); }));
  process.send(SIGINT);
  EXPECT_EQ(process.wait().exit_code, 130);
  EXPECT_THAT(list_folder(output), ElementsAre("result.json"));
  EXPECT_EQ(read_text(output / "result.json"), "earlier");
}

TEST_F(VideoCommand, ScoresTheTrackerOnWholeImages) {
  const fs::path video = simulate("1");
  run_ffmpeg({"-i", video, "-frames:v", "1", folder / "infant.png"});
  run_ffmpeg({"-f", "lavfi", "-i", "color=gray:s=400x300", "-frames:v", "1", folder / "empty.png"});
  const PoseTrack truth = truth_of(video);
  json labels = json::array();
  for (int joint = 0; joint < 17; ++joint) {
    const Point point = truth.position(0, static_cast<Joint>(joint));
    labels.insert(labels.end(), {point.x, point.y, 2});
  }
  const json annotations = {
      {"images",
       {{{"id", 4}, {"file_name", "infant.png"}}, {{"id", 9}, {"file_name", "empty.png"}}}},
      {"annotations",
       {{{"image_id", 4}, {"keypoints", labels}}, {{"image_id", 9}, {"keypoints", labels}}}}};
  const auto score = [&](const std::string& text) {
    return run_kinfant({"tracker", "score", folder.write("labels.json", text), "--images",
                        folder.path(), "-o", output, "--offline"});
  };

  ASSERT_EQ(score(annotations.dump()).exit_code, 0);
  EXPECT_EQ(json::parse(read_text(output / "score.json"))["pck"], 0.5);
  const json predictions = json::parse(read_text(output / "keypoints.json"));
  EXPECT_EQ(predictions[0]["image_id"], 4);
  EXPECT_EQ(predictions[0]["keypoints"].size(), 51);
  EXPECT_EQ(predictions[1]["score"], 0);

  EXPECT_THAT(score("[1, 2]").err, HasSubstr("not a file of COCO keypoint annotations"));
  fs::remove(folder / "empty.png");
  EXPECT_THAT(score(annotations.dump()).err, HasSubstr("empty.png: no such file"));
}

TEST(ModelsCommand, ListsEachNetworkWithItsLicenceAndHash) {
  const Outcome outcome = run_kinfant({"models", "list"});
  EXPECT_THAT(outcome.out, HasSubstr("rtmpose-s (default)"));
  EXPECT_THAT(outcome.out, HasSubstr("Apache-2.0"));
  EXPECT_THAT(outcome.out, HasSubstr("85c5d669"));
}

}  // namespace
}  // namespace kinfant
