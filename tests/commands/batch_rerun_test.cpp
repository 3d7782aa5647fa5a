#include <csignal>
#include <fstream>

#include "commands/study_fixture.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Rerun = StudyTest;

TEST_F(Rerun, AnalysesNothingForANewColumnOrATouchedFile) {
  batch_ok(kTwoInfants);
  const auto before = written_at("a/result.json");
  folder.write("a.csv", read_text(folder / "a.csv"));

  batch_ok("file,infant,outcome\nb.csv,2,no\na.csv,1,yes\n",
           {"--min-usable", "15.0", "--keep-column", "outcome"});

  EXPECT_EQ(written_at("a/result.json"), before);
  EXPECT_THAT(column("outcome"), ElementsAre("no", "yes"));
}

TEST_F(Rerun, RedoesOnlyTheFileThatWasReplaced) {
  batch_ok(kTwoInfants);
  const auto before = written_at("a/result.json");
  const std::vector<std::string> speeds = column("left_wrist_speed_mean");
  fs::copy(folder / "c.csv", folder / "b.csv", fs::copy_options::overwrite_existing);

  batch_ok(kTwoInfants);

  EXPECT_EQ(written_at("a/result.json"), before);
  EXPECT_THAT(column("left_wrist_speed_mean"), ElementsAre(speeds[0], testing::Ne(speeds[1])));
}

TEST_F(Rerun, MendsAFolderThatLostAFile) {
  batch_ok(kTwoInfants);
  const std::string poses = read_text(study / "recordings/a/poses.csv");
  fs::remove(study / "recordings/a/poses.csv");
  folder.write("study/recordings/b/result.json", "{");
  fs::remove(study / "study.json");

  batch_ok(kTwoInfants);

  EXPECT_TRUE(read_text(study / "recordings/a/poses.csv") == poses);
  EXPECT_THAT(column("status"), Each("ok"));
}

TEST_F(Rerun, TracksAVideoOnceForAnyAgeMinimumOrName) {
  simulate_video("v.mp4", {"--seconds", "3"});
  batch_ok("file,infant,age,start\nv.mp4,1,10,0.5\n");
  EXPECT_THAT(column("status"), ElementsAre("not_assessable"));
  const auto tracked = written_at("v/poses.csv");

  batch_ok("file,infant,age,start\nv.mp4,1,12,0.5\n", {"--min-usable", "1"});

  EXPECT_EQ(written_at("v/poses.csv"), tracked);
  run_kinfant({"analyze", folder / "v.mp4", "-o", folder / "alone", "--age", "12", "--start", "0.5",
               "--min-usable", "1", "--offline"});
  EXPECT_EQ(read_text(study / "recordings/v/result.json"), read_text(folder / "alone/result.json"));

  fs::rename(folder / "v.mp4", folder / "w.mp4");
  EXPECT_THAT(batch("file,infant,start\nw.mp4,1,0.5\n").err,
              HasSubstr("To analyse: 0. To measure again from stored poses: 1."));
  EXPECT_EQ(read_text(study / "recordings/w/motion.csv"), read_text(folder / "alone/motion.csv"));

  const Outcome without = batch("file,infant\nw.mp4,1\n", {"--pose-model", "absent.onnx"});
  EXPECT_EQ(without.exit_code, 2);
  EXPECT_THAT(column("status"), ElementsAre("not_assessable"));
}

TEST_F(Rerun, NotAdaptingIsAnotherUseOfTheWeightsWhereverTheNetworkCanAdapt) {
  simulate_video("v.mp4", {"--seconds", "1"});
  const std::string sheet = "file,infant\nv.mp4,1\n";
  batch_ok(sheet);
  const std::string adapting = column("tracker").at(0);

  const auto config = folder.write("kinfant.toml", "[batch]\nno-adapt = true\n");
  const Outcome plan = batch(sheet, {"--config", config, "--plan"});
  ASSERT_THAT(printed_words(plan), testing::SizeIs(1)) << plan.err;
  EXPECT_THAT(plan.err, HasSubstr("weights have changed: 1 recording (v)."));
  ASSERT_TRUE(
      succeeded(run_kinfant({"batch", study, "--job", printed_words(plan)[0], "--offline"})));
  ASSERT_TRUE(succeeded(run_kinfant({"batch", study, "--merge"})));
  EXPECT_THAT(column("tracker"), ElementsAre(adapting + "+no-adapt"));

  batch_ok(sheet, {"--tracker", "flow", "--no-adapt"});
  EXPECT_EQ(column("tracker").at(0), "flow+no-adapt");

  batch_ok(sheet, {"--tracker", "parts", "--no-adapt"});
  EXPECT_EQ(column("tracker").at(0), "parts:demo+flow");
  EXPECT_THAT(batch(sheet, {"--tracker", "parts"}).err, HasSubstr("Up to date: 1."));
}

TEST_F(Rerun, ARecordingThatNowFailsShowsNoMeasuresAndLosesNothing) {
  batch_ok(kTwoInfants);
  const std::string good = read_text(folder / "b.csv");
  const auto before = written_at("b/result.json");
  folder.write("b.csv", "frame,time_s\nnonsense");

  EXPECT_EQ(batch(kTwoInfants).exit_code, 3);

  EXPECT_EQ(table().at(1).at("left_wrist_speed_mean"), "");
  EXPECT_EQ(table().at(1).at("folder"), "");
  folder.write("b.csv", good);
  batch_ok(kTwoInfants);
  EXPECT_EQ(written_at("b/result.json"), before);
}

TEST_F(Rerun, KeepsTheResultOfADroppedRowEvenIfAnotherInfantTakesItsId) {
  batch_ok(kTwoInfants);
  const std::string result = read_text(study / "recordings/b/result.json");

  batch_ok("file,infant\na.csv,1\n");
  EXPECT_THAT(column("recording"), ElementsAre("a"));
  EXPECT_EQ(read_text(study / "recordings/b/result.json"), result);

  batch_ok("file,infant,recording\nc.csv,3,b\n");
  EXPECT_EQ(read_text(study / "recordings/b~earlier-1/result.json"), result);
  EXPECT_NE(read_text(study / "recordings/b/result.json"), result);
}

/// Catches a run of 40 recordings in the middle of its work.
class CutShort : public StudyTest {
 protected:
  void SetUp() override {
    StudyTest::SetUp();
    std::string sheet = "file,infant,recording,start\n";
    for (int row = 0; row < 40; ++row) {
      sheet += fmt::format("a.csv,1,r{0},0.{0:02}\n", row);
    }
    folder.write("sheet.csv", sheet);
    running.emplace(batch_command({"--threads", "1"}));
    ASSERT_TRUE(wait_until([&] { return fs::exists(study / "recordings/r1"); })) << running->err();
    ASSERT_TRUE(wait_until([&] { return freeze_child(); }));
  }

  /// 'T' if it is stopped, and 'Z' once it has ended.
  static char state_of(pid_t process) {
    std::string word;
    char state = 'Z';
    std::ifstream(fmt::format("/proc/{}/stat", process)) >> word >> word >> state;
    return state;
  }

  /// The parent is held meanwhile, so that the number stays that of its child.
  bool freeze_child() {
    running->send(SIGSTOP);
    wait_until([&] { return state_of(running->id()) == 'T'; });
    child = 0;
    std::ifstream(fmt::format("/proc/{0}/task/{0}/children", running->id())) >> child;
    const bool frozen =
        child > 0 && kill(child, SIGSTOP) == 0 &&
        wait_until([&] { return state_of(child) == 'T' || state_of(child) == 'Z'; }) &&
        state_of(child) == 'T';
    running->send(SIGCONT);
    return frozen;
  }

  void expect_to_resume() {
    const auto first = written_at("r0/result.json");
    const Outcome outcome = run(batch_command());
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(column("status"), testing::AllOf(testing::SizeIs(40), Each("ok")));
    EXPECT_EQ(written_at("r0/result.json"), first);
    EXPECT_THAT(files_holding(".kinfant-partial"), IsEmpty());
  }

  std::optional<Process> running;
  pid_t child = 0;
};

TEST_F(CutShort, ByKillTakesItsChildrenAlongAndResumes) {
  running->send(SIGKILL);
  running->wait();

  EXPECT_TRUE(wait_until([&] { return state_of(child) == 'Z'; }));
  expect_to_resume();
}

TEST_F(CutShort, ByCtrlCResumes) {
  running->send(SIGINT);

  EXPECT_EQ(running->wait().exit_code, 130);
  expect_to_resume();
}

TEST_F(CutShort, InOneChildFailsThatRowAlone) {
  kill(child, SIGKILL);

  EXPECT_EQ(running->wait().exit_code, 3);
  EXPECT_THAT(column("status"), testing::Contains("failed").Times(1));
  EXPECT_THAT(column("message"), testing::Contains(HasSubstr("killed")));
  expect_to_resume();
}

TEST_F(CutShort, KeepsOtherRunsOut) {
  for (const Outcome& other : {run(batch_command()), run_kinfant({"withdraw", study, "1"})}) {
    EXPECT_EQ(other.exit_code, 2);
    EXPECT_THAT(other.err, HasSubstr("another run"));
  }
  kill(child, SIGCONT);

  EXPECT_EQ(running->wait().exit_code, 0);
}

}  // namespace
}  // namespace kinfant
