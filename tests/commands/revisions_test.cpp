// What an earlier revision of the tracker left, beside what today's makes.

#include <nlohmann/json.hpp>

#include <boost/algorithm/string/replace.hpp>

#include "commands/study_fixture.h"
#include "core/tracker_identity.h"
#include "core/version.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

class Revisions : public StudyTest {
 protected:
  void SetUp() override { fs::copy(stored, folder.path(), fs::copy_options::recursive); }

  static Outcome kinfant(const Arguments& arguments) {
    return run_kinfant(arguments + Arguments{"--offline"});
  }

  [[nodiscard]] Outcome rerun(const Arguments& more = {}) const {
    return batch(read_text(folder / "cohort.csv"), options + more);
  }

  [[nodiscard]] static Arguments learn_from(const std::string& command, const fs::path& from) {
    return {command,          from,       "--target",  "movement", "--positive",
            "fidgety-absent", "--method", "histograms"};
  }

  [[nodiscard]] json analyze(const fs::path& input, const Arguments& more = {}) const {
    EXPECT_TRUE(
        succeeded(kinfant(Arguments{"analyze", input, "-o", folder / "out"} + options + more)));
    return json::parse(read_text(folder / "out/result.json"));
  }

  [[nodiscard]] json predict(const fs::path& input, const std::string& model) const {
    return analyze(input, {"--model", folder / model}).at("predictions").at(0);
  }

  /// A stored recording's poses as the file `name`, from `source` and of `revision`, if any.
  void write_poses(const std::string& name, const std::string& recording, const std::string& source,
                   const std::string& revision) const {
    std::string text = read_text(stored / "study/recordings" / recording / "poses.csv");
    boost::replace_first(text, ",source\n",
                         revision.empty() ? ",source\n" : ",tracker_revision,source\n");
    boost::replace_all(text, ",simulated\n",
                       fmt::format("{}{},{}\n", revision.empty() ? "" : ",", revision, source));
    folder.write(name, text);
  }

  const fs::path stored = fs::path(KINFANT_STORED) / "tracker-revision-1";
  const Arguments options = {"--tracker", "parts", "--min-usable", "3"};
  const std::string now = std::to_string(kTrackerRevision);
};

TEST_F(Revisions, AStudyThatIsNotRunAgainIsLearnedFromAndExportedAsOfTheFirst) {
  EXPECT_THAT(
      kinfant(learn_from("train", study) + Arguments{"--folds", "0", "-o", folder / "m"}).err,
      HasSubstr("from revision 1 of the tracker \"parts:demo+flow\""));
  ASSERT_TRUE(succeeded(kinfant(learn_from("evaluate", study) +
                                Arguments{"--folds", "3", "--no-controls", "-o", folder / "e"})));
  EXPECT_THAT(read_text(folder / "e/evaluation.json"), HasSubstr("Poses from revision 1 of"));

  ASSERT_TRUE(succeeded(kinfant({"export", study, "-o", folder / "again"})));
  EXPECT_THAT(read_column(folder / "again/measures.csv", "tracker_revision"),
              AllOf(SizeIs(7), Each("1")));
  EXPECT_THAT(read_column(folder / "again/measures.csv", "analysis_revision"), Each("1"));
  for (const std::string& id : list_folder(folder / "bundle/recordings")) {
    const fs::path poses = fs::path("recordings") / id / "poses.csv";
    EXPECT_TRUE(read_text(folder / "again" / poses) == read_text(folder / "bundle" / poses));
  }
  study = folder / "received";
  ASSERT_TRUE(succeeded(kinfant({"batch", folder / "bundle", "-o", study, "--min-usable", "3",
                                 "--model", folder / "histograms.model"})));
  EXPECT_THAT(column("tracker_revision"), AllOf(SizeIs(7), Each("1")));
  EXPECT_THAT(column("histograms_trained_on_simulated_score"), Each(Not("")));
}

TEST_F(Revisions, AStoredModelScoresOnlyTheFirstsPoses) {
  // The score is that of the version that trained the model.
  EXPECT_NEAR(predict(study / "recordings/b/poses.csv", "histograms.model").at("score"), 0.96147,
              1e-4);

  const json tracked = analyze(folder / "b.mp4", {"--model", folder / "histograms.model"});
  EXPECT_EQ(tracked["provenance"]["tracker"], "parts:demo+flow");
  EXPECT_EQ(tracked["provenance"]["tracker_revision"], kTrackerRevision);
  fs::rename(folder / "out", folder / "tracked");
  fs::copy_file(folder / "tracked/poses.csv", folder / "alone.csv");

  for (const json& prediction :
       {tracked["predictions"][0], predict(folder / "tracked/poses.csv", "histograms.model"),
        predict(folder / "alone.csv", "histograms.model")}) {
    EXPECT_EQ(prediction["score"], nullptr);
    EXPECT_THAT(prediction["withheld"].get<std::string>(),
                AllOf(HasSubstr("poses of revision 1"), HasSubstr("come from revision " + now),
                      testing::EndsWith("kinfant train STUDY --target movement --positive "
                                        "fidgety-absent --method histograms --folds 0 --output "
                                        "histograms-new.model")));
  }
}

TEST_F(Revisions, APoseFileTellsItsOwnThroughEveryConversion) {
  for (const auto& [source, revision, expected] :
       std::vector<std::tuple<std::string, std::string, json>>{{"rtmpose-s+flow", "2", 2},
                                                               {"simulated", "2", 2},
                                                               {"rtmpose-s+flow", "", 1},
                                                               {"rtmpose-s", "", 1},
                                                               {"openpose", "", nullptr},
                                                               {"simulated", "", nullptr}}) {
    SCOPED_TRACE(fmt::format("{} {}", source, revision));
    write_poses("in.csv", "b", source, revision);
    for (const std::string format : {"kinfant", "deeplabcut", "openpose"}) {
      ASSERT_TRUE(succeeded(
          kinfant({"convert", folder / "in.csv", "-o", folder / format, "--to", format})));
      const json result = analyze(folder / format, {"--fps", "20"});
      EXPECT_EQ(result["provenance"]["tracker_revision"], expected) << format;
      EXPECT_EQ(result["simulated"], source == "simulated") << format;
    }
  }
}

TEST_F(Revisions, APoseFileOfTwoOrOfNoWholeOneIsRefused) {
  for (const auto& [last, cause] :
       {std::pair("3", "those before them of revision 2"), std::pair("2.5", "whole number"),
        std::pair("0", "whole number")}) {
    folder.write(
        "in.csv",
        fmt::format("time_s,nose_x,nose_y,tracker_revision\n0,50,50,2\n0.1,50,50,{}\n", last));
    EXPECT_TRUE(
        refused(kinfant({"convert", folder / "in.csv", "-o", folder / "again.csv"}), cause));
  }
}

TEST_F(Revisions, BatchSaysWhatItWillTrackAgainAndLosesNothing) {
  const auto says = HasSubstr(
      "To track again, since their poses are of revision 1 of the tracker, this Kinfant has "
      "revision " +
      now +
      ", and a study never mixes them (each folder keeps the earlier poses in "
      "revision-1/): 7 recordings (a, b, c, d, e, f, upload-1).");
  EXPECT_THAT(rerun({"--dry-run", "--model", folder / "histograms.model"}).err,
              AllOf(says, HasSubstr("Model 1: It learned from revision 1")));

  const Outcome plan = rerun({"--plan"});
  EXPECT_THAT(plan.err, says);
  ASSERT_THAT(printed_words(plan), SizeIs(7));
  ASSERT_TRUE(succeeded(kinfant({"batch", study, "--job", printed_words(plan)[0]})));
  EXPECT_THAT(column("tracker_revision"), Each(""));
  EXPECT_TRUE(refused(kinfant({"export", study, "-o", folder / "half"}), "has not finished"));

  fs::rename(folder / "b.mp4", folder / "away.mp4");
  const Outcome resumed = rerun();
  EXPECT_EQ(resumed.exit_code, 3);
  EXPECT_THAT(resumed.err, AllOf(HasSubstr("5 recordings (c, d, e, f, upload-1)."),
                                 HasSubstr("in no table: 1 recording (b).")));
  EXPECT_THAT(column("tracker_revision"), ElementsAre(now, "", now, now, now, now, now));
  EXPECT_EQ(column("left_wrist_speed_mean").at(1), "");
  EXPECT_TRUE(read_text(study / "recordings/b/poses.csv") ==
              read_text(stored / "study/recordings/b/poses.csv"));

  fs::rename(folder / "away.mp4", folder / "b.mp4");
  ASSERT_TRUE(succeeded(rerun()));
  EXPECT_THAT(column("tracker_revision"), Each(now));
  EXPECT_EQ(column("rating_ab").at(0), "continual");
  EXPECT_THAT(column("findings").at(0), HasSubstr("marked_crying"));
  for (const std::string& id : column("recording")) {
    for (const char* name : {"poses.csv", "motion.csv", "result.json"}) {
      EXPECT_TRUE(read_text(study / "recordings" / id / "revision-1" / name) ==
                  read_text(stored / "study/recordings" / id / name))
          << id << ' ' << name;
    }
  }
  EXPECT_THAT(rerun().err, AllOf(HasSubstr("Up to date: 7."), Not(HasSubstr("track again"))));

  // A model of today's poses, the other way round.
  ASSERT_TRUE(succeeded(
      kinfant(learn_from("train", study) + Arguments{"--folds", "0", "-o", folder / "new.model"})));
  EXPECT_TRUE(predict(study / "recordings/b/poses.csv", "new.model")["score"].is_number());
  EXPECT_THAT(predict(study / "recordings/b/revision-1/poses.csv", "new.model")["withheld"].dump(),
              AllOf(HasSubstr("come from revision 1"), HasSubstr("kinfant analyze VIDEO")));

  ASSERT_TRUE(succeeded(kinfant({"export", study, "-o", folder / "new-bundle"})));
  ASSERT_TRUE(succeeded(
      kinfant({"batch", folder / "new-bundle", "-o", folder / "received", "--min-usable", "3"})));
  EXPECT_THAT(read_column(folder / "received/recordings.csv", "tracker_revision"), Each(now));

  simulate_video("b.mp4", {"--seconds", "1"});
  EXPECT_THAT(rerun().err, HasSubstr("since their files have changed: 1 recording (b)."));
  EXPECT_FALSE(fs::exists(study / "recordings/b/revision-1"));
}

TEST_F(Revisions, AStudyStaysAtItsOwnWhileVideosAreGoneThatItWouldLose) {
  fs::create_directory(folder / "archive");
  for (const char* name : {"a.mp4", "b.mp4"}) {
    fs::rename(folder / name, folder / "archive" / name);
  }

  const Outcome outcome = rerun();

  EXPECT_TRUE(succeeded(outcome));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("stays at revision 1"),
                                 HasSubstr("stored results stand: 2 recordings (a, b)")));
  EXPECT_THAT(column("tracker_revision"), AllOf(SizeIs(7), Each("1")));
  EXPECT_THAT(column("analysis_revision"), Each(std::to_string(kAnalysisRevision)));
  EXPECT_THAT(column("status"), Each("ok"));
  EXPECT_EQ(column("rating_ab").at(0), "continual");
  for (const std::string& id : column("recording")) {
    EXPECT_TRUE(read_text(study / "recordings" / id / "poses.csv") ==
                read_text(stored / "study/recordings" / id / "poses.csv"));
  }

  simulate_video("g.mp4", {"--seconds", "1"});
  EXPECT_EQ(batch(read_text(folder / "cohort.csv") + "g.mp4,009,12+0,\n", options).exit_code, 3);
  EXPECT_THAT(column("tracker_revision"), ElementsAre("1", "1", "1", "1", "1", "1", "", "1"));
  EXPECT_THAT(column("message").at(6), HasSubstr("2 recordings (a, b) are not there"));

  for (const char* name : {"a.mp4", "b.mp4"}) {
    fs::rename(folder / "archive" / name, folder / name);
  }
  EXPECT_THAT(rerun({"--dry-run"}).err, HasSubstr("To analyse: 7."));
}

TEST_F(Revisions, BatchMeasuresAgainWhatAnEarlierAnalysisMeasured) {
  fs::copy(fs::path(KINFANT_STORED) / "format-1", folder / "old", fs::copy_options::recursive);
  study = folder / "old/study";
  for (const std::string id : {"a", "b"}) {
    fs::copy_file(study / "recordings" / id / "poses.csv", folder / (id + ".csv"));
  }
  const auto poses_written = written_at("b/poses.csv");

  const Outcome outcome =
      batch("file,infant,age\na.csv,001,12+0\nb.csv,002,12+1\n", {"--min-usable", "5"});

  EXPECT_THAT(outcome.err, HasSubstr("measured them in another way: 2 recordings (a, b)."));
  EXPECT_EQ(written_at("b/poses.csv"), poses_written);
  EXPECT_EQ(
      json::parse(read_text(study / "recordings/b/result.json"))["provenance"]["analysis_revision"],
      kAnalysisRevision);
}

TEST_F(Revisions, OfPoseFilesOfTwoTheFewerFail) {
  study = folder / "mixed";
  write_poses("a.csv", "a", "rtmpose-s+flow", "");
  write_poses("b.csv", "b", "rtmpose-s+flow", "2");
  write_poses("c.csv", "c", "rtmpose-s+flow", "");
  write_poses("d.csv", "d", "openpose", "");
  const std::string sheet = "file,infant\na.csv,1\nb.csv,2\nd.csv,4\n";
  EXPECT_TRUE(refused(batch(sheet, options + Arguments{"--dry-run"}),
                      "a.csv: Its poses are of revision 1"));

  EXPECT_EQ(batch(sheet, options).exit_code, 3);
  EXPECT_THAT(column("status"), ElementsAre("failed", "ok", "ok"));
  EXPECT_THAT(column("message").at(0), HasSubstr("never mixes revisions"));

  const Outcome plan = batch(sheet + "c.csv,3\n", options + Arguments{"--plan"});
  ASSERT_THAT(printed_words(plan), SizeIs(1));
  ASSERT_TRUE(succeeded(kinfant({"batch", study, "--job", printed_words(plan)[0]})));
  EXPECT_THAT(kinfant({"batch", study, "--merge"}).err,
              HasSubstr("b.csv: Its poses are of revision 2"));
  EXPECT_THAT(column("tracker_revision"), ElementsAre("1", "", "", "1"));
}

TEST_F(Revisions, TrainEvaluateAndExportRefuseAMix) {
  write_poses("p.csv", "a", "parts:demo+flow", "2");
  write_poses("q.csv", "b", "parts:demo+flow", "2");
  const fs::path old = std::exchange(study, folder / "test");
  batch_ok("file,infant,movement\np.csv,8,fidgety-present\nq.csv,9,fidgety-absent\n", options);
  EXPECT_TRUE(refused(
      kinfant(learn_from("evaluate", old) + Arguments{"--test-study", study, "-o", folder / "e"}),
      "comes from revision 2 of the tracker"));

  json file = json::parse(read_text(old / "study.json"));
  file["recordings"][3]["tracker_revision"] = 2;
  folder.write("study/study.json", file.dump());
  for (const Arguments& command :
       {learn_from("train", old), learn_from("evaluate", old), Arguments{"export", old}}) {
    EXPECT_TRUE(refused(kinfant(command + Arguments{"-o", folder / "made"}),
                        "'a' is of revision 1 of the tracker and 'd' of revision 2"));
  }
}

}  // namespace
}  // namespace kinfant
