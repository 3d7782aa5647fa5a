// Reruns for which files are no longer where the sheet says.

#include "commands/study_fixture.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Archived : public StudyTest {
 protected:
  /// The drive is a link to a folder, and its two files' names differ only in their dates.
  void SetUp() override {
    StudyTest::SetUp();
    fs::create_directory(folder / "disk");
    fs::rename(folder / "a.csv", folder / "disk/VID_20260614.csv");
    fs::rename(folder / "b.csv", folder / "disk/VID_20260621.csv");
    fs::create_directory_symlink("disk", folder / "drive");
  }

  void unplug() const { fs::rename(folder / "disk", folder / "away"); }
  void plug_in() const { fs::rename(folder / "away", folder / "disk"); }
  [[nodiscard]] Arguments speeds() const { return column("left_wrist_speed_mean"); }

  const std::string first = "drive/VID_20260614.csv,1,";
  const std::string second = "drive/VID_20260621.csv,1,";
  const std::string sheet = "file,infant,age\n" + first + "11\n" + second + "12\n";
};

TEST_F(Archived, ResultsStandWithANoteInEveryRunUntilTheFilesReturn) {
  batch_ok(sheet);
  const std::vector<Row> before = table();
  unplug();

  for (const Arguments& options : {Arguments{"--dry-run"}, Arguments{}, Arguments{}}) {
    const Outcome outcome = batch(sheet, options);
    EXPECT_TRUE(succeeded(outcome));
    EXPECT_THAT(outcome.err, HasSubstr("stored results stand: 2 recordings"));
    EXPECT_EQ(table(), before);
  }

  plug_in();
  EXPECT_THAT(batch(sheet).err,
              testing::AllOf(HasSubstr("Up to date: 2."), Not(HasSubstr("stand"))));
}

TEST_F(Archived, EachRowKeepsItsOwnPosesThroughANewOrderAgeAndRowAndASplitRun) {
  batch_ok(sheet);
  const Arguments before = speeds();
  unplug();

  const Outcome plan =
      batch("file,infant,age\nc.csv,2,9\n" + second + "11\n" + first + "12\n", {"--plan"});
  for (const std::string& job : printed_words(plan)) {
    EXPECT_TRUE(succeeded(run_kinfant({"batch", study, "--job", job})));
  }
  EXPECT_TRUE(succeeded(run_kinfant({"batch", study, "--merge"})));

  EXPECT_THAT(speeds(), ElementsAre(Not(""), before[1], before[0]));
  EXPECT_THAT(read_text(study / "recordings" / column("folder").at(1) / "result.json"),
              HasSubstr("\"age_days\": 77"));
}

TEST_F(Archived, SwappedIdsLoseNeithersPoses) {
  batch_ok("file,infant,recording\n" + first + "x\n" + second + "y\n");
  const Arguments before = speeds();
  unplug();

  batch_ok("file,infant,recording\n" + first + "y\n" + second + "x\n", {"--threads", "1"});

  EXPECT_EQ(speeds(), before);
}

TEST_F(Archived, NoResultStandsForAnotherInfantVisitOrTrimAndNoneIsLostThereby) {
  batch_ok(sheet);
  const std::vector<Row> before = table();
  unplug();

  for (const std::string row : {"drive/VID_20260614.csv,2,11,", "drive/VID_20260615.csv,1,11,",
                                "drive/VID_20260614.csv,1,11,2"}) {
    EXPECT_EQ(batch("file,infant,age,start\n" + row + "\n").exit_code, 3) << row;
    EXPECT_THAT(speeds(), ElementsAre("")) << row;
  }
  EXPECT_THAT(column("message").at(0), HasSubstr("only for other options"));

  batch_ok(sheet);
  EXPECT_EQ(table(), before);
}

TEST_F(Archived, AStudyThatKeptNoListOfItsInputsTellsVisitsApartByTheirAges) {
  batch_ok(sheet);
  const Arguments before = speeds();
  fs::remove(study / "private/inputs.json");
  unplug();

  batch_ok("file,infant,age\n" + second + "12\n" + first + "11\n");

  EXPECT_THAT(speeds(), ElementsAre(before[1], before[0]));
}

TEST_F(Archived, AVideoNeedsNoTrackerButNoOtherWeightsMayBeAskedFor) {
  simulate_video("v.mp4", {"--seconds", "1"});
  const std::string video = "file,infant\nv.mp4,1\n";
  batch_ok(video, {"--no-adapt"});
  const std::vector<Row> before = table();
  fs::remove(folder / "v.mp4");

  EXPECT_EQ(batch(video, {"--no-adapt", "--pose-model", folder.write("own.onnx", "x")}).exit_code,
            3);
  EXPECT_TRUE(succeeded(run(Arguments{"env", "KINFANT_MODELS=" + (folder / "none").string()} +
                            batch_command({"--no-adapt"}))));
  EXPECT_EQ(table(), before);
}

TEST_F(Archived, ANewVisitWithTheSameInfantAndFileNameGetsNoStoredResult) {
  const std::string header = "file,infant,age,recording,recording_date\n";
  const auto row = [&](const std::string& cells) { return first + cells + "\n"; };
  struct Case {
    std::string earlier;
    std::string other_visit;
    std::string corrected;
  };
  for (const auto& [earlier, other_visit, corrected] :
       {Case{"11,,", "13,,", "12+6,,"},
        {"11,x,", "12,y,", "11,y,"},
        {"11,,2026-06-14", "11,,2026-06-15", "15,,2026-06-14"}}) {
    SCOPED_TRACE(earlier);
    fs::remove_all(study);
    batch_ok(header + row(earlier));
    const std::string speed = speeds().at(0);
    unplug();

    EXPECT_EQ(batch(header + row(other_visit)).exit_code, 3);
    EXPECT_THAT(speeds(), ElementsAre(""));
    EXPECT_THAT(column("message").at(0), HasSubstr("may be of another visit"));

    // Beside the earlier row, even a small change is no correction.
    EXPECT_EQ(batch(header + row(corrected) + row(earlier)).exit_code, 3);
    EXPECT_THAT(speeds(), ElementsAre("", speed));

    batch_ok(header + row(corrected));
    EXPECT_THAT(speeds(), ElementsAre(speed));
    plug_in();
  }
}

TEST_F(Archived, AStudyThatKeptNoListOfItsInputsKnowsAnotherVisitByItsAge) {
  batch_ok("file,infant,age\nc.csv,1,11\n");
  fs::remove(study / "private/inputs.json");
  fs::remove(folder / "c.csv");

  EXPECT_EQ(batch("file,infant,age\nc.csv,1,15\n").exit_code, 3);
  EXPECT_THAT(column("message").at(0), HasSubstr("may be of another visit"));
}

}  // namespace
}  // namespace kinfant
