// `tracker train`, and `--tracker parts` in the other commands.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "commands/command_checks.h"
#include "formats/read_pose_file.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class PartTrackerCommand : public testing::Test {
 protected:
  void simulate(const std::string& seconds, const std::string& fps) const {
    ASSERT_TRUE(succeeded(run_kinfant({"simulate", "-o", folder.path(), "--infants", "1", "--video",
                                       "--size", "320x240", "--seconds", seconds, "--fps", fps})));
  }

  /// With no network to be had.
  Outcome kinfant(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", "KINFANT_MODELS=" + (folder / "none").string(),
                                         kinfant_program(), "--offline"});
    return run(arguments);
  }

  Outcome train(const fs::path& input, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"tracker", "train", input, "-o", model, "--rounds", "1"});
    return kinfant(options);
  }

  /// Of the video's last second.
  json score_of_model() const {
    const Outcome outcome = kinfant({"tracker", "score", video, "-o", output, "--start", "3",
                                     "--tracker", "parts", "--pose-model", model});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return json::parse(read_text(output / "score.json"));
  }

  /// The video's first frames as stills, with COCO's 17 joints.
  json annotate_stills(int count) const {
    run_ffmpeg({"-i", video, "-frames:v", std::to_string(count), "-start_number", "0",
                folder / "still%d.png"});
    const PoseTrack track = formats::read_pose_file(truth, {}).track;
    json annotations;
    for (int frame = 0; frame < count; ++frame) {
      json labels = json::array();
      for (const Keypoint& keypoint : track.pose(frame).first(17)) {
        labels.insert(labels.end(), {keypoint.x, keypoint.y, 2});
      }
      annotations["images"].push_back(
          {{"id", frame}, {"file_name", "still" + std::to_string(frame) + ".png"}});
      annotations["annotations"].push_back({{"image_id", frame}, {"keypoints", labels}});
    }
    return annotations;
  }

  void expect_refusal(const Outcome& outcome, const std::string& cause) const {
    EXPECT_TRUE(refused(outcome, cause));
    EXPECT_FALSE(fs::exists(model));
  }

  TempFolder folder;
  fs::path video = folder / "simulated-1-001.mp4";
  fs::path truth = folder / "simulated-1-001.csv";
  fs::path model = folder / "cot.parts";
  fs::path output = folder / "out";
};

TEST_F(PartTrackerCommand, LearnsFromTheStartOfAVideoAndTracksItsEnd) {
  simulate("4", "10");
  const Outcome outcome = train(video, {"--end", "3", "--max-images", "10"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("94 filters"), HasSubstr("10 images")));
  const json score = score_of_model();
  EXPECT_GT(score["pck"], 0.85);
  EXPECT_EQ(score["provenance"]["tracker"], "parts:cot+flow");
}

TEST_F(PartTrackerCommand, LearnsFromAnnotationsAndNamesTheImagesThatItLeavesOut) {
  simulate("4", "5");
  json annotations = annotate_stills(13);
  json& labelled = annotations["annotations"];
  labelled[3]["keypoints"][3 * static_cast<int>(Joint::kLeftKnee)] = 5000;
  labelled[7]["keypoints"][3 * static_cast<int>(Joint::kRightHip) + 2] = 0;
  labelled.push_back(labelled[9]);
  fs::create_directory(folder / "empty");
  run_ffmpeg({"-f", "lavfi", "-i", "testsrc2", "-frames:v", "1", folder / "empty/cot.png"});

  const Outcome outcome =
      train(folder.write("labels.json", annotations.dump()),
            {"--negatives", folder / "empty", "--slack", "image", "--types", "bic"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("still3.png is left out: left_knee at 5000"),
                                 HasSubstr("still7.png is left out: a shoulder or a hip"),
                                 HasSubstr("still9.png is left out: several people"),
                                 HasSubstr("10 images (from COCO annotations)")));
  // How many joints so small a model is sure of varies with the seed and the processor.
  const json score = score_of_model();
  EXPECT_GT(score["confident_share"], 0.5);
  EXPECT_GT(score["confident_pck"], 0.9);
}

TEST_F(PartTrackerCommand, RefusesLabelsThatDoNotFitAndKeepsOtherFiles) {
  simulate("3", "5");
  json annotations = annotate_stills(3);
  const auto train_on_stills = [&] { return train(folder.write("l.json", annotations.dump())); };
  expect_refusal(train_on_stills(), "needs 10 labelled images");
  fs::remove(folder / "still2.png");
  expect_refusal(train_on_stills(), "still2.png");
  annotations["annotations"][1]["keypoints"].erase(0);
  expect_refusal(train_on_stills(), "still1.png");

  run_ffmpeg({"-i", video, "-frames:v", "8", "-c", "copy", folder / "cut.mp4"});
  expect_refusal(train(folder / "cut.mp4"), "has no pose file beside it");
  fs::copy_file(truth, folder / "cut.csv");
  expect_refusal(train(folder / "cut.mp4"), "the video has only 8");
  expect_refusal(train(truth), "name the video");
  expect_refusal(train(video, {"--cost", "0"}), "--cost");

  const std::string labels = read_text(truth);
  expect_refusal(kinfant({"tracker", "train", video, "-o", truth}), "is in the way");
  EXPECT_EQ(read_text(truth), labels);
}

TEST_F(PartTrackerCommand, RefusesStillsOfAnotherSizeAndTakesJointsByName) {
  simulate("1", "5");
  json annotations = annotate_stills(1);
  json& names = annotations["categories"][0]["keypoints"];
  const Skeleton coco = Skeleton::coco17();
  for (const std::string& name : coco.names()) {
    names.push_back(name == "left_hip" ? "p" : name);
  }
  const fs::path labels = folder.write("l.json", annotations.dump());
  const auto score = [&] {
    return kinfant({"tracker", "score", labels, "--images", folder.path(), "-o", output,
                    "--tracker", "parts", "--joint", "left_hip=p"});
  };
  expect_refusal(train(labels), "the input has 0 that can be used");
  expect_refusal(train(labels, {"--joint", "left_hip=p"}), "the input has 1 that can be used");
  EXPECT_THAT(score().err, HasSubstr("of 12 joints in 1 images"));

  annotations["images"][0].update({{"width", 640}, {"height", 480}});
  folder.write("l.json", annotations.dump());
  expect_refusal(train(labels), "still0.png: is 320 by 240 pixels");
  expect_refusal(score(), "still0.png: is 320 by 240 pixels");
}

TEST_F(PartTrackerCommand, KnowsPosesThatWereMirroredOrMadeByAModel) {
  simulate("1", "5");
  const auto score = [&](std::vector<std::string> options) {
    options.insert(options.begin(),
                   {"tracker", "score", video, "-o", output, "--tracker", "parts"});
    return kinfant(options);
  };
  ASSERT_EQ(score({}).exit_code, 0);
  EXPECT_EQ(json::parse(read_text(output / "score.json"))["labels"], "the simulator's true poses");
  EXPECT_THAT(read_text(output / "report.html"), Not(HasSubstr("model-labelled")));

  // The mark has to outlast another analysis and a conversion.
  kinfant({"analyze", video, "-o", folder / "a", "--tracker", "parts", "--mirror"});
  kinfant({"analyze", folder / "a/poses.csv", "-o", folder / "b"});
  ASSERT_EQ(kinfant({"convert", folder / "b/poses.csv", "-o", truth}).exit_code, 0);
  EXPECT_EQ(formats::read_pose_file(truth, {}).track.source(), kSimulatedSource);
  expect_refusal(train(video), "was made with --mirror");
  expect_refusal(score({}), "Add --mirror");

  ASSERT_EQ(score({"--mirror"}).exit_code, 0);
  const json result = json::parse(read_text(output / "score.json"));
  EXPECT_EQ(result["mean_error"], 0);
  EXPECT_EQ(result["labels"], "model-labelled");
  EXPECT_THAT(read_text(output / "report.html"),
              AllOf(HasSubstr("the model-labelled angle"), Not(HasSubstr("true angle"))));
}

TEST_F(PartTrackerCommand, TheVideoGivesTheRateOfLabelsWithoutTimes) {
  simulate("2", "5");
  const fs::path timeless = folder / "timeless.csv";
  ASSERT_EQ(kinfant({"convert", truth, "-o", timeless, "--to", "deeplabcut"}).exit_code, 0);
  fs::rename(timeless, truth);
  // Frames 0 to 6 lie before 1.3 s.
  expect_refusal(train(video, {"--end", "1.3"}), "the input has 7 that can be used");
  EXPECT_THAT(
      kinfant({"tracker", "score", video, "-o", output, "--tracker", "parts", "--end", "1.3"}).err,
      HasSubstr("in 7 frames"));
}

TEST_F(PartTrackerCommand, AnalyzeAndBatchMeasureWithoutANetwork) {
  simulate("3", "15");
  const Outcome outcome =
      kinfant({"analyze", video, "-o", output, "--tracker", "parts", "--min-usable", "2"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  const json result = json::parse(read_text(output / "result.json"));
  EXPECT_EQ(result["assessable"], true);
  EXPECT_THAT(result["findings"].dump(), Not(HasSubstr("tracker_untrained")));
  kinfant({"analyze", truth, "-o", folder / "true", "--min-usable", "2"});
  const json expected = json::parse(read_text(folder / "true/result.json"));
  for (const char* name : {"left_knee_angle_mean_deg", "right_knee_angle_mean_deg"}) {
    EXPECT_NEAR(result["measures"][name], expected["measures"][name], 5);
  }

  const Outcome batch = kinfant({"batch", folder / "cohort.csv", "-o", folder / "study",
                                 "--tracker", "parts", "--min-usable", "2"});
  ASSERT_EQ(batch.exit_code, 0) << batch.err;
  EXPECT_EQ(read_text(folder / "study/recordings/simulated-1-001/poses.csv"),
            read_text(output / "poses.csv"));
}

TEST_F(PartTrackerCommand, TheBuiltInModelIsUsedOnlyWhenAskedAndSaysWhatItKnows) {
  const fs::path other = folder / "other.mp4";
  run_ffmpeg({"-f", "lavfi", "-i", "testsrc2=s=160x120:r=10:d=1", "-c:v", "libopenh264", other});
  EXPECT_EQ(kinfant({"analyze", other, "-o", output}).exit_code, 2);

  ASSERT_EQ(kinfant({"analyze", other, "-o", output, "--tracker", "parts"}).exit_code, 0);
  const json result = json::parse(read_text(output / "result.json"));
  EXPECT_EQ(result["usable_s"], 0);
  EXPECT_THAT(result["findings"].dump(), HasSubstr("tracker_untrained"));

  const fs::path damaged = folder.write("damaged.parts", "kinfant part model 1\nabc\n{}\n");
  expect_refusal(kinfant({"analyze", other, "-o", output, "--pose-model", damaged}),
                 "Use it with --tracker parts");
  expect_refusal(
      kinfant({"analyze", other, "-o", output, "--tracker", "parts", "--pose-model", damaged}),
      "damaged.parts: the part model is damaged");
}

}  // namespace
}  // namespace kinfant
