// Who may read a study's private folder, and which runs may use a study at once.

#include <csignal>

#include "commands/study_fixture.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

class StudyAccess : public StudyTest {
 protected:
  void SetUp() override {
    ASSERT_TRUE(succeeded(
        run_kinfant({"simulate", "-o", folder.path(), "--infants", "8", "--seconds", "16"})));
    fs::rename(folder / "cohort.csv", folder / "sheet.csv");
    ASSERT_TRUE(succeeded(run(batch_command())));
  }

  [[nodiscard]] Arguments learn(const std::string& command) const {
    return {kinfant_program(),
            command,
            study,
            "--target",
            "movement",
            "--positive",
            "fidgety-absent",
            "--method",
            "motion-centroid",
            "--folds",
            "2",
            "--threads",
            "1",
            "-o",
            folder / command};
  }

  [[nodiscard]] Arguments withdraw() const {
    return {kinfant_program(), "withdraw", study, "simulated-1-001"};
  }

  [[nodiscard]] Arguments export_it() const {
    return {kinfant_program(), "export", study, "-o", folder / "bundle"};
  }

  [[nodiscard]] int mode_of(const fs::path& name) const {
    return static_cast<int>(fs::status(study / name).permissions());
  }

  void set_mode(const fs::path& name, int mode) const {
    fs::permissions(study / name, static_cast<fs::perms>(mode));
  }

  /// An evaluation that has planned its work, and is held still long before its end.
  void hold_an_evaluation() {
    reader.emplace(learn("evaluate") + Arguments{"--permutations", "300"});
    ASSERT_TRUE(wait_until([&] { return fs::exists(folder / "evaluate/kinfant-parts"); }));
    reader->send(SIGSTOP);
    ASSERT_FALSE(fs::exists(folder / "evaluate/evaluation.json"));
  }

  Outcome finish_the_evaluation() {
    reader->send(SIGCONT);
    return reader->wait();
  }

  std::optional<Process> reader;
};

TEST_F(StudyAccess, EveryCommandThatWritesThereMakesThePrivateFolderItsOwnersAlone) {
  set_mode("", 0755);
  for (const Arguments& command :
       {batch_command(), batch_command({"--plan"}),
        Arguments{kinfant_program(), "batch", study, "--merge"}, learn("train"), export_it(),
        Arguments{kinfant_program(), "batch", study, "--waiting"}, withdraw()}) {
    set_mode("private", 0755);  // As version 0.1.0 left it.
    ASSERT_TRUE(succeeded(run(command)));
    EXPECT_EQ(mode_of("private"), 0700) << command[1];
  }
  ASSERT_TRUE(succeeded(run(batch_command({"--keep-column", "movement"}))));
  for (const Arguments& command : {learn("train"), export_it(), batch_command()}) {
    fs::remove_all(study / "private");
    fs::remove_all(folder / "bundle");
    ASSERT_TRUE(succeeded(run(command)));
    EXPECT_EQ(mode_of("private"), 0700) << command[1];
  }
}

TEST_F(StudyAccess, OnlyAFolderThatIsSetUpForAGroupSharesThePrivateOne) {
  for (const auto& [outer, inner] :
       {std::pair(02775, 02770), std::pair(02755, 02750), std::pair(0770, 02770),
        std::pair(0775, 0700), std::pair(0750, 0700), std::pair(0777, 0700)}) {
    fs::remove_all(study / "private");
    set_mode("", outer);
    ASSERT_TRUE(succeeded(run(batch_command({"--plan"}))));
    EXPECT_EQ(mode_of("private"), inner) << std::oct << outer;
    EXPECT_EQ(mode_of("private/jobs"), inner) << std::oct << outer;
    EXPECT_EQ(mode_of("private/ratings.sqlite"), inner & 0666) << std::oct << outer;
  }
}

TEST_F(StudyAccess, AnEvaluationKeepsChangesOutAndLetsOtherReadersIn) {
  hold_an_evaluation();

  for (const Arguments& change : {batch_command({"--min-usable", "1"}), batch_command({"--plan"}),
                                  Arguments{kinfant_program(), "batch", study, "--waiting"}}) {
    EXPECT_TRUE(refused(run(change), "another run is training or evaluating"));
  }
  EXPECT_TRUE(succeeded(run(learn("train"))));
  EXPECT_TRUE(succeeded(run(export_it())));

  EXPECT_TRUE(succeeded(finish_the_evaluation()));
  EXPECT_TRUE(succeeded(run(batch_command())));
}

TEST_F(StudyAccess, AnEvaluationThatHadNoLockWritesNothingOfAChangedStudy) {
  fs::remove(study / ".kinfant-study.lock");  // As in a copy without the hidden files.
  hold_an_evaluation();

  ASSERT_TRUE(succeeded(run(batch_command({"--min-usable", "1"}))));

  EXPECT_TRUE(refused(finish_the_evaluation(), "was changed during this run"));
  EXPECT_FALSE(fs::exists(folder / "evaluate/evaluation.json"));
}

TEST_F(StudyAccess, NothingLearnsFromAnInfantWhoseWithdrawalWasCutOff) {
  fs::copy(study, folder / "before", fs::copy_options::recursive);
  ASSERT_TRUE(succeeded(run(withdraw())));
  fs::copy_file(study / "withdrawn.json", folder / "before/withdrawn.json");
  study = folder / "before";

  EXPECT_TRUE(refused(run(learn("train")), "Run withdraw again"));

  ASSERT_TRUE(succeeded(run(withdraw())));
  EXPECT_THAT(files_holding("simulated-1-001"), IsEmpty());
  EXPECT_TRUE(succeeded(run(learn("train"))));
}

TEST_F(StudyAccess, EachChangeTidiesUpAfterAKilledOne) {
  for (const Arguments& command : {batch_command(), export_it(), withdraw()}) {
    for (const char* place :
         {".", "private", "recordings/simulated-1-002", "recordings/unlisted"}) {
      folder.write(study / place / ".kinfant-partial-0.json", "{");
    }
    ASSERT_TRUE(succeeded(run(command)));
    EXPECT_THAT(files_holding(".kinfant-partial"), IsEmpty()) << command[1];
    EXPECT_FALSE(fs::exists(study / "recordings/unlisted")) << command[1];
  }
}

}  // namespace
}  // namespace kinfant
