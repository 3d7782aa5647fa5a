// Tuning the pose network on simulated infants, for a few steps.

#include <csignal>
#include <nlohmann/json.hpp>

#include "commands/study_fixture.h"
#include "deep_learning/module.h"
#include "formats/read_pose_file.h"
#include "ratings/recording_register.h"
#include "ratings/track_edits.h"
#include "support/default_network.h"
#include "system/sha256.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;

class Tuning : public StudyTest {
 protected:
  void SetUp() override {
    if (!deep_learning::has_torch_module()) {
      GTEST_SKIP() << "Built without libtorch";
    }
    fs::create_directory(models);
    fs::create_symlink(default_network_path(), models / default_network_path().filename());
  }

  /// With a models folder of its own, which takes the notes of what is tuned.
  [[nodiscard]] Arguments command(const Arguments& words) const {
    return Arguments{"env", "KINFANT_MODELS=" + models.string(), kinfant_program()} + words +
           Arguments{"--offline"};
  }

  [[nodiscard]] Arguments tune(const Arguments& words, int steps) const {
    return command(Arguments{"tracker", "tune", "-o", network, "--steps", std::to_string(steps)} +
                   words);
  }

  /// Gives the videos, each with its true poses beside it.
  std::vector<fs::path> film(int infants, const std::string& seconds) const {
    EXPECT_TRUE(
        succeeded(run_kinfant({"simulate", "-o", folder / "filmed", "--video", "--size", "320x240",
                               "--infants", std::to_string(infants), "--seconds", seconds})));
    std::vector<fs::path> videos;
    for (const std::string& file : read_column(folder / "filmed" / "cohort.csv", "file")) {
      videos.push_back(folder / "filmed" / file);
    }
    return videos;
  }

  /// Five frames of each of five infants, with the labels that `label` gives.
  fs::path annotate(const std::function<Point(const PoseTrack&, int frame, Joint)>& label) const {
    nlohmann::json coco = {{"categories", {{{"id", 1}}}}};
    for (const Joint joint : kLimbJoints) {
      coco["categories"][0]["keypoints"].push_back(joint_name(joint));
    }
    int id = 0;
    for (fs::path video : film(5, "2")) {
      const std::string stem = video.stem();
      run_ffmpeg({"-i", video, "-vf", "select=not(mod(n\\,12))", "-fps_mode", "passthrough",
                  "-start_number", "0", folder / (stem + "-%d.png")});
      const PoseTrack truth = formats::read_pose_file(video.replace_extension(".csv"), {}).track;
      for (int still = 0; still < 5; ++still, ++id) {
        coco["images"].push_back({{"id", id},
                                  {"file_name", fmt::format("{}-{}.png", stem, still)},
                                  {"image_source", fmt::format("{}&t={}", stem, still)}});
        nlohmann::json keypoints = nlohmann::json::array();
        for (const Joint joint : kLimbJoints) {
          const Point point = label(truth, 12 * still, joint);
          keypoints.insert(keypoints.end(), {point.x, point.y, 2});
        }
        coco["annotations"].push_back({{"image_id", id}, {"keypoints", keypoints}});
      }
    }
    return folder.write("labels.json", coco.dump());
  }

  fs::path models = folder / "models";
  fs::path network = folder / "clinic.onnx";
};

TEST_F(Tuning, LearnsWhereAClinicPutsItsLabelsAndGoesOnAfterAnInterruption) {
  // Wrists and ankles well up the limb, where the default network never has them.
  const auto label = [](const PoseTrack& truth, int frame, Joint joint) {
    const Point own = truth.position(frame, joint);
    const Limb* limb = std::ranges::find(kLimbs, joint, &Limb::distal);
    return limb == kLimbs.end() ? own : own + 0.4 * (truth.position(frame, limb->middle) - own);
  };
  const fs::path labels = annotate(label);
  Process first(tune({labels, "--threads", "1"}, 40));
  ASSERT_TRUE(wait_until([&] {
    return first.err().find("Tuning the network:") != std::string::npos || fs::exists(network);
  }));
  first.send(SIGINT);
  ASSERT_NE(first.wait().exit_code, 0);
  EXPECT_FALSE(fs::exists(network));

  const Outcome second = run(tune({labels}, 40));
  ASSERT_TRUE(succeeded(second));
  EXPECT_THAT(second.err, testing::ContainsRegex("Going on from step [1-9]"));
  EXPECT_FALSE(fs::exists(network.string() + ".kinfant-parts"));
  const std::string resumed = read_text(network);
  ASSERT_TRUE(succeeded(run(tune({labels}, 40))));
  EXPECT_TRUE(read_text(network) == resumed);

  const std::string card = run_kinfant({"card", network}).out;
  EXPECT_THAT(card, testing::HasSubstr("Learned from: 20 annotated images from 4 sources."));
  EXPECT_THAT(card, testing::HasSubstr("Held out: 5 annotated images from 1 source."));
  EXPECT_THAT(card, testing::HasSubstr("Of 60 held-out annotated joints"));
  const auto error_of = [&](const std::string& model) {
    EXPECT_TRUE(succeeded(run(command({"tracker", "score", labels, "--images", folder.path(), "-o",
                                       folder / "score", "--pose-model", model}))));
    const auto score = nlohmann::json::parse(read_text(folder / "score" / "score.json"));
    return score["median_error"].get<double>();
  };
  EXPECT_LT(error_of(network), 0.85 * error_of("default"));

  // Screening models may depend on the earlier weights.
  fs::copy_file(network, folder / "start.onnx");
  const Outcome again = run(tune({labels, "--pose-model", folder / "start.onnx"}, 10));
  ASSERT_TRUE(succeeded(again));
  EXPECT_THAT(again.err, testing::HasSubstr("started from may have learned from these"));
  EXPECT_TRUE(read_text(folder / fmt::format("clinic-{:.8}.onnx", system::sha256(resumed))) ==
              resumed);
}

TEST_F(Tuning, RefusesLabelsThatMeanNothingOrHaveTheSidesExchanged) {
  const fs::path scattered = annotate([](const PoseTrack& truth, int frame, Joint joint) {
    const double turn = 7.0 * frame + 3.0 * static_cast<int>(joint);
    return truth.position(frame, joint) + 25 * Point{std::cos(turn), std::sin(turn)};
  });
  EXPECT_TRUE(refused(run(tune({scattered}, 2)), "The tuned network is not written"));
  const fs::path exchanged = annotate([](const PoseTrack& truth, int frame, Joint joint) {
    return truth.position(frame, opposite(joint));
  });
  EXPECT_TRUE(refused(run(tune({exchanged}, 2)), "left and right seem to be the viewer's"));
  EXPECT_FALSE(fs::exists(network));
  EXPECT_FALSE(fs::exists(network.string() + ".kinfant-parts"));

  EXPECT_TRUE(refused(run(tune({folder / "filmed"}, 2)), "is no video, no study"));
  folder.write("clinic.onnx", "somebody's own");
  EXPECT_TRUE(refused(run(tune({exchanged}, 2)), "is in the way"));
}

TEST_F(Tuning, IsATrackerOfItsOwnOfWhichEvaluateAndWithdrawTell) {
  const std::vector<fs::path> videos = film(6, "4");
  std::string sheet = "file,infant,outcome\n";
  for (std::size_t i = 0; i < videos.size(); ++i) {
    sheet += fmt::format("{},baby{},{}\n", videos[i].string(), i, i < 3 ? "cp" : "typical");
  }
  // One infant comes from a study in which it was corrected, and one as a video.
  const fs::path first = folder / "first";
  folder.write("first.csv", fmt::format("file,infant\n{},baby0\n", videos[0].string()));
  const Arguments quick = {"--min-usable", "1", "--no-adapt"};
  ASSERT_TRUE(
      succeeded(run(command(Arguments{"batch", folder / "first.csv", "-o", first} + quick))));
  const PoseTrack truth =
      formats::read_pose_file(fs::path(videos[0]).replace_extension(".csv"), {}).track;
  ratings::add_track_edit(first, ratings::read_register(first).at(0).key,
                          {.corrections = {{.joint = Joint::kLeftKnee,
                                            .frame = 9,
                                            .position = truth.position(9, Joint::kLeftKnee)}}});
  const Outcome tuned = run(tune({first, videos[1], videos[0]}, 20));
  ASSERT_TRUE(succeeded(tuned));
  EXPECT_THAT(tuned.err, testing::HasSubstr("of 1 infant, 1 of them with a person's corrections"));
  EXPECT_THAT(tuned.err, testing::HasSubstr("agreement with the tracker, not accuracy"));
  EXPECT_THAT(read_text(network), testing::Not(testing::HasSubstr("baby0")));

  batch_ok(sheet, quick + Arguments{"--pose-model", network});
  EXPECT_THAT(column("tracker").at(0), testing::ContainsRegex("^tuned:clinic-[0-9a-f]{8}"));
  ASSERT_TRUE(succeeded(run(command({"evaluate", study, "--target", "outcome", "--positive", "cp",
                                     "--method", "kinematics", "-o", folder / "evaluation"}))));
  const std::string evaluation = read_text(folder / "evaluation" / "evaluation.json");
  EXPECT_THAT(evaluation, testing::HasSubstr("tuned on videos of 2 of the 6 tested infants"));
  EXPECT_THAT(evaluation, testing::HasSubstr("Tuning saw only some outcome groups"));

  const auto withdrawal = [&](const fs::path& from, const char* infant) {
    return run(command({"withdraw", from, infant})).err;
  };
  EXPECT_THAT(withdrawal(study, "baby2"), testing::Not(testing::HasSubstr("clinic")));
  EXPECT_THAT(withdrawal(study, "baby1"), testing::HasSubstr(network.string()));
  fs::remove_all(models / "tuned");  // As for another user.
  EXPECT_THAT(withdrawal(first, "baby0"), testing::HasSubstr(network.string()));
  EXPECT_THAT(withdrawal(study, "baby0"), testing::HasSubstr("tuned:clinic-"));
  EXPECT_TRUE(refused(run(tune({study, videos[1]}, 2)), "holds an infant who was withdrawn"));
  fs::rename(network, folder / "start.onnx");
  EXPECT_TRUE(refused(run(tune({study, "--pose-model", folder / "start.onnx"}, 2)),
                      "start.onnx: holds an infant who was withdrawn"));
}

}  // namespace
}  // namespace kinfant
