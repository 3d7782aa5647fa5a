#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "commands/command_checks.h"
#include "formats/model_file.h"
#include "formats/motion_file.h"
#include "formats/pose_writers.h"
#include "formats/read_pose_file.h"

// train, card and analyze --model.

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Outcome run_with(const Arguments& command, const Arguments& more) {
  return run_kinfant(command + more);
}

class Train : public testing::Test {
 protected:
  /// Twelve infants to learn from, and in "new" two more.
  void make_study(const Arguments& options = {}, const std::string& effect = "2") const {
    const Arguments simulate = {"simulate", "--seconds", "16",   "--effect",
                                effect,     "--noise",   "0.002"};
    ASSERT_TRUE(
        succeeded(run_with(simulate + options, {"-o", folder / "cohort", "--infants", "12"})));
    ASSERT_EQ(
        run_with(simulate, {"-o", folder / "new", "--infants", "2", "--seed", "99"}).exit_code, 0);
    ASSERT_TRUE(succeeded(run_kinfant({"batch", folder / "cohort/cohort.csv", "-o", study})));
  }

  [[nodiscard]] Outcome train(const std::string& method, const Arguments& options = {}) const {
    return run_with({"train", study, "--target", "movement", "--positive", "fidgety-absent",
                     "--method", method, "-o", model},
                    options);
  }

  /// The first has fidgety movements, and the second none.
  [[nodiscard]] fs::path new_infant(int index) const {
    Arguments names = list_folder(folder / "new");
    std::erase_if(names,
                  [](const std::string& n) { return n == "cohort.csv" || !n.ends_with(".csv"); });
    return folder / "new" / names.at(index);
  }

  [[nodiscard]] Outcome analyze(const fs::path& input, const Arguments& options = {}) const {
    return run_with({"analyze", input, "-o", folder / "out", "--model", model}, options);
  }

  [[nodiscard]] json predict(const fs::path& input, const Arguments& options = {}) const {
    const Outcome outcome = analyze(input, options);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return json::parse(read_text(folder / "out/result.json"))["predictions"];
  }

  [[nodiscard]] std::string report() const { return read_text(folder / "out/report.html"); }

  /// The first new infant's poses, with only `joints` and from the tracker `source`.
  [[nodiscard]] fs::path rewritten(const Skeleton& joints, const std::string& source) const {
    const PoseTrack original = formats::read_pose_file(new_infant(0), {}).track;
    PoseTrack track(joints, original.times_s());
    track.set_source(source);
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      for (const std::string& name : joints.names()) {
        track.at(frame, *joint_named(name)) = original.at(frame, *joint_named(name));
      }
    }
    return folder.write("rewritten.csv", formats::to_kinfant_csv(track));
  }

  /// The same poses in other bytes.
  [[nodiscard]] fs::path with_crlf(const fs::path& original, const std::string& name) const {
    std::string copy;
    for (const char c : read_text(original)) {
      copy += c == '\n' ? "\r\n" : std::string(1, c);
    }
    return folder.write(name, copy);
  }

  void edit_model(const std::function<void(formats::ModelFile&)>& edit) const {
    formats::ModelFile file = formats::parse_model(read_text(model), "model");
    edit(file);
    folder.write(model.filename(), formats::to_model_bytes(file));
  }

  TempFolder folder;
  fs::path study = folder / "study";
  fs::path model = folder / "screening.model";
};

TEST_F(Train, MakesAModelThatTellsNewInfantsApartAndSaysWhatItIs) {
  make_study();
  const Outcome trained = train("kinematics");
  ASSERT_EQ(trained.exit_code, 0) << trained.err;

  EXPECT_EQ(predict(new_infant(0))[0]["class"], "fidgety-present");
  const json prediction = predict(new_infant(1), {"--age", "13"})[0];
  EXPECT_EQ(prediction["method"], "kinematics");
  EXPECT_EQ(prediction["class"], "fidgety-absent");
  EXPECT_GT(prediction["score"], 0.5);
  EXPECT_EQ(prediction["windows"][0]["score"], prediction["score"]);
  EXPECT_EQ(prediction["limb_weights"].size(), 4);
  EXPECT_EQ(prediction["trained_on_simulated"], true);
  EXPECT_THAT(report(), AllOf(HasSubstr("Score for"), Not(HasSubstr("Probability"))));
  const std::string card = run_kinfant({"card", model}).out;
  EXPECT_THAT(card, AllOf(HasSubstr("'fidgety-absent' (positive): 6 infants"), HasSubstr("AUC"),
                          Not(HasSubstr("patient data"))));
  for (const std::string& text :
       {trained.err, card, report(), analyze(new_infant(1)).err, prediction["notes"].dump()}) {
    EXPECT_THAT(text, HasSubstr("trained on simulated infants"));
  }
}

TEST_F(Train, PutsTheFiguresOfEvaluateOnTheCard) {
  make_study({"--seed", "3"});
  ASSERT_EQ(train("histograms", {"--threshold", "youden", "--calibrate", "--seed", "4"}).exit_code,
            0);
  ASSERT_TRUE(
      succeeded(run_kinfant({"evaluate", study, "--target", "movement", "--positive",
                             "fidgety-absent", "--method", "histograms", "--threshold", "youden",
                             "--calibrate", "--seed", "4", "-o", folder / "evaluation"})));

  const json methods = json::parse(read_text(folder / "evaluation/evaluation.json"))["methods"];
  const CardValidation card = *formats::parse_model(read_text(model), "model").card.validation;
  for (const std::string key : {"auc", "sensitivity", "specificity"}) {
    EXPECT_NEAR(card.metrics.at(key).value, methods["histograms"][key]["value"], 1e-5) << key;
    EXPECT_NEAR(card.metrics.at(key).low, methods["histograms"][key]["low"], 1e-5) << key;
  }
  EXPECT_NEAR(card.control_aucs.at("age").value, methods["control:age"]["auc"]["value"], 1e-5);
  EXPECT_EQ(predict(new_infant(0))[0]["calibrated"], true);
  EXPECT_THAT(report(), HasSubstr("Probability of"));
}

TEST_F(Train, GivesTheVerdictOfEvaluateOnTheCardAndBesideTheScore) {
  make_study({"--seed", "3"}, "0.8");  // Ahead of every control, but not clearly.
  ASSERT_EQ(train("kinematics").exit_code, 0);
  ASSERT_TRUE(succeeded(
      run_kinfant({"evaluate", study, "--target", "movement", "--positive", "fidgety-absent",
                   "--method", "kinematics", "-o", folder / "evaluation"})));

  const std::string verdict =
      json::parse(read_text(folder / "evaluation/evaluation.json"))["verdict"]["statements"][0];
  ASSERT_THAT(verdict, HasSubstr("is not clearly better than"));
  ASSERT_THAT(verdict, Not(HasSubstr("chance")));
  EXPECT_THAT(run_kinfant({"card", model}).out, HasSubstr(verdict));
  EXPECT_THAT(predict(new_infant(0))[0]["notes"].dump(), HasSubstr(verdict));
}

TEST_F(Train, SaysFirstThatTheModelLearnedFromTheRecording) {
  make_study();
  ASSERT_EQ(train("histograms", {"--folds", "0"}).exit_code, 0);
  const fs::path own = folder / "cohort/simulated-1-001.csv";
  const auto warns =
      AllOf(HasSubstr("learned from this very recording"), HasSubstr("predictions.csv"));

  for (const json& predictions :
       {predict(own, {"--mirror"}), predict(with_crlf(own, "copy.csv")), predict(own)}) {
    EXPECT_EQ(predictions[0]["in_sample"], true);
    EXPECT_TRUE(predictions[0]["score"].is_number());
    EXPECT_THAT(predictions[0]["notes"][0].dump(), warns);
  }
  EXPECT_THAT(report().substr(0, report().find("class=\"score\"")), warns);
  EXPECT_THAT(analyze(own).err, warns);

  EXPECT_EQ(predict(new_infant(0))[0]["in_sample"], false);
  EXPECT_THAT(report(), Not(HasSubstr("this very recording")));

  EXPECT_THAT(
      run_kinfant({"batch", folder / "cohort/cohort.csv", "-o", study, "--model", model}).err,
      HasSubstr("learned from 12 of these very recordings"));
  EXPECT_THAT(read_text(study / "recordings.csv"), HasSubstr("_in_sample"));
}

TEST_F(Train, RefusesACopyInOtherBytesUnderAnotherInfant) {
  make_study();
  const fs::path own = folder / "cohort/simulated-1-001.csv";
  std::ignore = with_crlf(own, "new/" + new_infant(0).filename().string());
  ASSERT_TRUE(
      succeeded(run_kinfant({"batch", folder / "new/cohort.csv", "-o", folder / "second"})));
  EXPECT_THAT(run_kinfant({"evaluate", study, "--target", "movement", "--positive",
                           "fidgety-absent", "--method", "histograms", "--test-study",
                           folder / "second", "-o", folder / "evaluation"})
                  .err,
              HasSubstr("has the same poses as the training study's 'simulated-1-001'"));

  std::ignore = with_crlf(own, "cohort/simulated-1-003.csv");
  ASSERT_TRUE(succeeded(run_kinfant({"batch", folder / "cohort/cohort.csv", "-o", study})));
  EXPECT_THAT(train("histograms").err, HasSubstr("have the same poses, under two infants"));
}

TEST_F(Train, NotesWhatIsUnknownOfTheTracker) {
  make_study();
  ASSERT_EQ(train("histograms", {"--folds", "0"}).exit_code, 0);
  const auto notes_on = [&](const fs::path& input) { return predict(input)[0]["notes"].dump(); };
  edit_model([](formats::ModelFile& file) { file.card.tracker = {"network", ""}; });
  EXPECT_THAT(notes_on(rewritten(Skeleton::coco17(), "network")), Not(HasSubstr("weights")));
  edit_model([](formats::ModelFile& file) { file.card.tracker = {"network", "abcd"}; });
  EXPECT_THAT(notes_on(rewritten(Skeleton::coco17(), "network")),
              HasSubstr("weights that tracked these poses are unknown"));

  const fs::path poses = folder.write("poses.csv", read_text(new_infant(0)));
  EXPECT_THAT(predict(poses)[0]["withheld"].dump(), HasSubstr("come from the simulator"));
  MotionSignal motion;
  motion.samples.resize(formats::read_pose_file(poses, {}).track.frame_count());
  folder.write("motion.csv", formats::to_motion_csv(motion));
  EXPECT_THAT(notes_on(poses), HasSubstr("tracker of these poses is unknown"));
}

TEST_F(Train, GivesTheSameFileWithAnyThreadsAndSaysThatNeighboursArePatientData) {
  make_study();
  EXPECT_THAT(train("pose-lbp", {"--threads", "1"}).err, HasSubstr("It is patient data"));
  const std::string first = read_text(model);

  ASSERT_EQ(train("pose-lbp", {"--threads", "3"}).exit_code, 0);
  EXPECT_TRUE(read_text(model) == first);
  EXPECT_THAT(first, Not(HasSubstr(list_folder(study / "recordings").back())));

  // Training and analysis see the same features: each window's nearest neighbour is itself.
  const json own =
      predict(study / "recordings" / list_folder(study / "recordings").back() / "poses.csv");
  EXPECT_EQ(own[0]["score"], 1);
  EXPECT_EQ(own[0]["windows"].size(), 25);
}

TEST_F(Train, LearnsMoreThanTwoClassesAndScoresWithSeveralModels) {
  make_study({"--movement", "normal-writhing,poor-repertoire,cramped-synchronised"});
  const Arguments command = {"train",    study,      "--target", "movement",
                             "--method", "pose-lbp", "-o",       model};
  EXPECT_THAT(run_with(command, {"--calibrate"}).err, HasSubstr("two classes"));
  ASSERT_EQ(run_with(command, {"--set", "cost=on", "--folds", "0"}).exit_code, 0);

  const json predictions = predict(new_infant(0), {"--model", model});

  ASSERT_EQ(predictions.size(), 2);
  const json scores = predictions[1]["class_scores"];
  EXPECT_EQ(scores.size(), 3);
  EXPECT_EQ(predictions[1]["score"], *std::max_element(scores.begin(), scores.end()));
  EXPECT_EQ(predictions[1]["score"], scores[predictions[1]["class"].get<std::string>()]);
  EXPECT_THAT(predictions[1]["notes"].dump(), HasSubstr("not cross-validated"));

  EXPECT_THAT(run_with(command, {"--positive", "poor-repertoire", "--folds", "0"}).exit_code, 0);
  EXPECT_THAT(
      run_kinfant({"card", model}).out,
      HasSubstr("'not poor-repertoire' ('cramped-synchronised', 'normal-writhing'): 8 infants"));
}

TEST_F(Train, AModelWithholdsItsScoreAndSaysWhy) {
  make_study();
  ASSERT_EQ(train("pose-lbp", {"--folds", "0"}).exit_code, 0);
  const auto expect_withheld = [&](const json& predictions, const std::string& reason) {
    EXPECT_EQ(predictions[0]["score"], nullptr);
    EXPECT_EQ(predictions[0]["class"], nullptr);
    EXPECT_EQ(predictions[0]["windows"], json::array());
    EXPECT_THAT(predictions[0]["withheld"].dump(), HasSubstr(reason));
    EXPECT_THAT(report(), AllOf(HasSubstr(reason), HasSubstr("trained on simulated infants")));
  };
  Arguments limbs;
  for (const Joint joint : kLimbJoints) {
    limbs.emplace_back(joint_name(joint));
  }

  expect_withheld(predict(new_infant(0), {"--age", "2+0"}), "outside the ages");
  expect_withheld(predict(new_infant(0), {"--age", "30"}), "outside the ages");
  expect_withheld(predict(rewritten(Skeleton::coco17(), "openpose")), "its own tracker");
  expect_withheld(predict(rewritten(Skeleton(limbs), "simulated")), "nose, left eye");

  EXPECT_EQ(predict(new_infant(0), {"--min-usable", "60"}), json::array());
  EXPECT_THAT(report(), HasSubstr("No score.</strong> The recording is not assessable."));

  const json unknown = predict(rewritten(Skeleton::coco17(), ""))[0];
  EXPECT_TRUE(unknown["score"].is_number());
  EXPECT_THAT(unknown["notes"].dump(),
              AllOf(HasSubstr("age is unknown"), HasSubstr("tracker of these poses is unknown")));
}

TEST_F(Train, OtherTrackingNoiseWithholdsAScoreAndIsACautionInATestStudy) {
  make_study();
  ASSERT_EQ(train("histograms", {"--folds", "0"}).exit_code, 0);
  ASSERT_TRUE(succeeded(run_kinfant({"simulate", "-o", folder / "noisy", "--infants", "2",
                                     "--seconds", "16", "--noise", "0.02", "--seed", "7"})));
  ASSERT_TRUE(
      succeeded(run_kinfant({"batch", folder / "noisy/cohort.csv", "-o", folder / "test"})));

  EXPECT_THAT(predict(folder / "noisy/simulated-7-001.csv")[0]["withheld"].dump(),
              HasSubstr("The tracking noise"));
  const Outcome tested = run_kinfant(
      {"evaluate", study, "--test-study", folder / "test", "--target", "movement", "--positive",
       "fidgety-absent", "--method", "histograms", "--no-controls", "-o", folder / "evaluation"});
  ASSERT_EQ(tested.exit_code, 0) << tested.err;
  EXPECT_THAT(read_text(folder / "evaluation/report.html"),
              HasSubstr("2 of the 2 tested recordings have a tracking noise well outside"));
}

TEST_F(Train, AnUnsoundModelIsRefusedBeforeAnythingIsWritten) {
  make_study();
  ASSERT_EQ(train("histograms", {"--folds", "0"}).exit_code, 0);
  const std::string sound = read_text(model);
  const auto expect_refusal = [&](const std::string& cause) {
    const Outcome outcome = analyze(new_infant(0));
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("screening.model: "), HasSubstr(cause)));
    EXPECT_FALSE(fs::exists(folder / "out"));
    folder.write(model.filename(), sound);
  };

  folder.write(model.filename(), sound.substr(0, sound.size() - 1));
  expect_refusal("damaged");
  folder.write(model.filename(), read_text(new_infant(0)));
  expect_refusal("not a Kinfant model");
  edit_model([](formats::ModelFile& file) { file.card.method = "future"; });
  expect_refusal("'future', is not in this Kinfant");
  edit_model([](formats::ModelFile& file) { ++file.card.revision; });
  expect_refusal("Update Kinfant");
  edit_model([](formats::ModelFile& file) { file.card.settings["bins"] = "16"; });
  expect_refusal("wrong shape");
  edit_model([](formats::ModelFile& file) { file.card.settings["classifier"] = "shell"; });
  expect_refusal("classifier cannot be");
  edit_model([](formats::ModelFile& file) { file.card.classes.push_back({"third", 1, 1}); });
  expect_refusal("wrong shape");
  edit_model([](formats::ModelFile& file) { file.card.joints.clear(); });
  expect_refusal("other inputs");
}

TEST_F(Train, AModelOfAnEarlierRevisionKeepsItsCardAndGivesTheCommandThatTrainsItAgain) {
  make_study();
  const std::string target =
      "movement:-it's $(touch made) `x`=fidgety-absent/typical=fidgety-present";
  ASSERT_TRUE(succeeded(run_kinfant({"train",
                                     study,
                                     "--target",
                                     target,
                                     "--positive=-it's $(touch made) `x`",
                                     "--method",
                                     "histograms",
                                     "--set",
                                     "bins=16",
                                     "--set",
                                     "classifier=lda",
                                     "--folds",
                                     "3",
                                     "--threshold",
                                     "0.4",
                                     "--calibrate",
                                     "--seed",
                                     "7",
                                     "-o",
                                     model})));
  const std::string sound = read_text(model);
  edit_model([](formats::ModelFile& file) {
    --file.card.revision;
    file.card.settings["since_removed"] = "1";
    file.arrays = {};
  });

  const json prediction = predict(new_infant(0))[0];

  EXPECT_EQ(prediction["score"], nullptr);
  EXPECT_THAT(report(), AllOf(HasSubstr("(positive): 6 infants"), HasSubstr("kinfant train")));
  const std::string withheld = prediction["withheld"];
  EXPECT_THAT(run_kinfant({"card", model}).out,
              AllOf(HasSubstr("(positive): 6 infants"), HasSubstr(withheld)));
  ASSERT_TRUE(succeeded(run_kinfant(
      {"batch", folder / "new/cohort.csv", "-o", folder / "scored", "--model", model})));
  EXPECT_THAT(read_column(folder / "scored/recordings.csv", "histograms_trained_on_simulated_note"),
              testing::Each(testing::EndsWith(withheld)));

  fs::create_directory_symlink(study, folder / "STUDY");
  const std::string script = R"(cd "$1" && PATH="$2:$PATH" && )";
  ASSERT_TRUE(
      succeeded(run({"/bin/sh", "-c", script + withheld.substr(withheld.find("kinfant train")),
                     "sh", folder.path(), fs::path(kinfant_program()).parent_path()})));
  EXPECT_TRUE(read_text(folder / "screening-new.model") == sound);
  EXPECT_FALSE(fs::exists(folder / "made"));
}

TEST_F(Train, AModelsTextStaysText) {
  make_study();
  ASSERT_EQ(train("histograms", {"--folds", "0"}).exit_code, 0);
  edit_model([](formats::ModelFile& file) {
    file.card.target = file.card.classes[1].name = "</script><img src=x>\x1b[2J{{ 1 }}";
  });

  EXPECT_THAT(analyze(new_infant(0)).err, Not(HasSubstr("\x1b")));
  EXPECT_THAT(run_kinfant({"card", model}).out, AllOf(HasSubstr("<img"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(report(), AllOf(HasSubstr("&lt;img"), Not(HasSubstr("<img"))));
}

TEST_F(Train, BatchScoresAgainWhenAModelHasChangedUnderItsName) {
  make_study();
  const auto score_in_study = [&](const std::string& method) {
    EXPECT_EQ(train(method, {"--folds", "0"}).exit_code, 0);
    const fs::path scored = folder / "scored";
    EXPECT_TRUE(succeeded(
        run_kinfant({"batch", folder / "new/cohort.csv", "-o", scored, "--model", model})));
    const fs::path result =
        scored / "recordings" / list_folder(scored / "recordings").back() / "result.json";
    return json::parse(read_text(result))["predictions"][0]["method"];
  };
  EXPECT_EQ(score_in_study("histograms"), "histograms");
  EXPECT_EQ(score_in_study("pose-lbp"), "pose-lbp");
}

TEST_F(Train, NeverReplacesAFileThatIsNoModel) {
  folder.write(model.filename(), "file,infant\n");

  const Outcome outcome = train("histograms");

  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("is not a model, and would be lost"));
  EXPECT_EQ(read_text(model), "file,infant\n");
}

TEST_F(Train, HelpListsTheMethodsAndTheirSettings) {
  EXPECT_THAT(run_kinfant({"train", "--help"}).out,
              AllOf(HasSubstr("pose-lbp:"), HasSubstr("hop_s=0.5"), HasSubstr("learners=200")));
}

TEST_F(Train, AModelWithOneAnswerForAllSaysSoWhereverItGoes) {
  make_study();
  const auto says_so = HasSubstr("gives every infant that it learned from the same answer");
  EXPECT_THAT(train("kinematics", {"--folds", "0"}).err, Not(says_so));
  EXPECT_EQ(predict(new_infant(0))[0]["same_answer"], nullptr);

  EXPECT_THAT(train("kinematics", {"--folds", "0", "--threshold", "1"}).err, says_so);
  EXPECT_THAT(run_kinfant({"card", model}).out, says_so);
  EXPECT_THAT(analyze(new_infant(0)).err, says_so);
  const json prediction = predict(new_infant(0))[0];
  EXPECT_EQ(prediction["same_answer"], "fidgety-present");
  EXPECT_THAT(prediction["notes"][0].get<std::string>(), says_so);
  EXPECT_THAT(report(), says_so);
}

TEST_F(Train, KnowsPosesThatWereStoredWithoutTheirFindings) {
  make_study();
  ASSERT_EQ(train("histograms", {"--folds", "0"}).exit_code, 0);
  // The text that version 0.1.0 stored, and a copy that has a finding on being read.
  const PoseTrack track = formats::read_pose_file(folder / "cohort/simulated-1-001.csv", {}).track;
  const std::string copy =
      formats::to_kinfant_csv(track, {.findings = {{"several_people", "Two."}}});

  EXPECT_EQ(predict(folder.write("copy.csv", copy))[0]["in_sample"], true);
}

TEST_F(Train, RefusesAStudyThatWasMadeFromAFolderUntilASheetNamesItsInfants) {
  make_study();
  fs::rename(folder / "cohort/cohort.csv", folder / "sheet.csv");
  ASSERT_TRUE(succeeded(run_kinfant({"batch", folder / "cohort", "-o", study})));
  EXPECT_TRUE(refused(train("histograms"), "was made from a folder"));

  fs::rename(folder / "sheet.csv", folder / "cohort/cohort.csv");
  ASSERT_TRUE(succeeded(run_kinfant({"batch", folder / "cohort/cohort.csv", "-o", study})));
  EXPECT_TRUE(succeeded(train("histograms", {"--folds", "0"})));
}

TEST_F(Train, CimaScoresOnlyRecordingsOfAboutTheLengthThatItLearnedFrom) {
  make_study();
  ASSERT_EQ(train("cima", {"--folds", "0", "--set", "inner_folds=1"}).exit_code, 0);
  ASSERT_TRUE(succeeded(run_kinfant({"simulate", "-o", folder / "long", "--infants", "1",
                                     "--seconds", "31", "--effect", "2", "--noise", "0.002"})));
  const fs::path input = folder / "long/simulated-1-001.csv";

  const json withheld = predict(input)[0];

  EXPECT_EQ(withheld["score"], nullptr);
  EXPECT_THAT(withheld["withheld"].dump(), HasSubstr("6 windows, well outside the 3 to 3"));
  EXPECT_TRUE(predict(input, {"--end", "17"})[0]["score"].is_number());
  EXPECT_EQ(predict(input, {"--end", "11", "--min-usable", "5"})[0]["score"], nullptr);
}

TEST_F(Train, PoseLbpFindsARareClass) {
  const std::string present = "fidgety-present,";
  ASSERT_TRUE(succeeded(run_kinfant({"simulate", "-o", folder / "cohort", "--infants", "25",
                                     "--seconds", "20", "--noise", "0.005", "--movement",
                                     present + present + present + present + "fidgety-absent"})));
  ASSERT_TRUE(succeeded(run_kinfant({"batch", folder / "cohort/cohort.csv", "-o", study})));

  ASSERT_TRUE(succeeded(train("pose-lbp")));

  const CardValidation held_out = *formats::parse_model(read_text(model), "model").card.validation;
  EXPECT_GE(held_out.metrics.at("sensitivity").value, 0.8);
  EXPECT_GE(held_out.metrics.at("specificity").value, 0.8);
}

}  // namespace
}  // namespace kinfant
