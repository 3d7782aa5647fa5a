#include <csignal>
#include <list>

#include "commands/study_fixture.h"

// batch --plan, --job and --merge.

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class SplitRun : public StudyTest {
 protected:
  Arguments plan(std::string_view sheet, Arguments options = {}) const {
    options.emplace_back("--plan");
    const Outcome outcome = batch(sheet, options);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return printed_words(outcome);
  }

  [[nodiscard]] Arguments job(const std::string& name) const {
    return {kinfant_program(), "batch", study, "--job", name, "--threads", "1"};
  }

  Outcome merge() const { return run_kinfant({"batch", study, "--merge"}); }

  /// But for the hashes that spare reading a file, which go by its age, and the ratings' file.
  static std::map<fs::path, std::string> files_of(const fs::path& root) {
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
      const fs::path& path = entry.path();
      if (path.filename() != ".hashes.json" && path.extension() != ".sqlite") {
        files[path.lexically_relative(root)] = is_regular_file(path) ? read_text(path) : "";
      }
    }
    return files;
  }

  void expect_study_of_one_run(const Arguments& options = {}) {
    const auto merged = files_of(study);
    fs::remove_all(study);
    run(batch_command(options));
    const auto whole = files_of(study);
    EXPECT_EQ(merged.size(), whole.size());
    for (const auto& [name, content] : whole) {
      EXPECT_TRUE(merged.contains(name) && merged.at(name) == content) << name;
    }
  }
};

TEST_F(SplitRun, WithAllJobsAtOnceGivesTheStudyOfOneRun) {
  folder.write("broken 140626.csv", "frame,time_s\nnonsense");
  fs::rename(folder / "c.csv", folder / "VID_20260614.csv");
  const Arguments options = {"--min-usable", "12", "--age", "10+1"};
  const Arguments names = plan(
      "file,infant,birth_date,gestation,recording_date,start,outcome\n"
      "a.csv,1,,,,2,yes\nb.csv,2,,,,10,no\nVID_20260614.csv,3,2026-01-01,28+3,2026-06-14,,no\n"
      "broken 140626.csv,4,2026-01-01,28+3,2026-06-14,,no\ngone.csv,5,,,,,no\n",
      options);
  ASSERT_THAT(names, SizeIs(4));

  std::list<Process> running;
  for (const std::string& name : names) {
    running.emplace_back(job(name));
  }
  std::vector<int> exit_codes;
  for (Process& process : running) {
    exit_codes.push_back(process.wait().exit_code);
  }

  EXPECT_THAT(exit_codes, ElementsAre(0, 0, 0, 3));
  EXPECT_EQ(merge().exit_code, 3);
  EXPECT_THAT(column("status"), ElementsAre("ok", "not_assessable", "ok", "failed", "failed"));
  expect_study_of_one_run(options);
}

TEST_F(SplitRun, MergesOnlyOnceEveryJobHasEndedAndRepeatsNoWork) {
  const Arguments names = plan(kTwoInfants);
  run(job(names.at(0)));
  const auto done = written_at("a/result.json");

  const Outcome early = merge();

  EXPECT_EQ(early.exit_code, 2);
  EXPECT_THAT(early.err, HasSubstr(names.at(1)));
  EXPECT_FALSE(fs::exists(study / "recordings.csv"));
  EXPECT_EQ(run(job(names[0])).exit_code, 0);
  EXPECT_THAT(plan(kTwoInfants), ElementsAre(names[1]));
  run(job(names[1]));
  EXPECT_EQ(merge().exit_code, 0);
  EXPECT_EQ(merge().exit_code, 0);
  EXPECT_EQ(written_at("a/result.json"), done);
  EXPECT_THAT(plan(kTwoInfants), IsEmpty());
  EXPECT_EQ(merge().exit_code, 0);
  EXPECT_THAT(column("status"), ElementsAre("ok", "ok"));
}

TEST_F(SplitRun, AJobThatIsKilledWhileItWritesCanBeRunAgain) {
  const Arguments names = plan(kTwoInfants);
  for (const auto& [name, file] :
       {std::pair(names.at(0), "a/batch.json"), std::pair(names.at(1), "b/poses.csv")}) {
    Process running(job(name));
    const fs::path written = study / "recordings" / file;
    ASSERT_TRUE(wait_until([&] { return fs::exists(written); }));
    running.send(SIGKILL);
    running.wait();

    EXPECT_EQ(run(job(name)).exit_code, 0);
  }

  EXPECT_EQ(merge().exit_code, 0);
  expect_study_of_one_run();
}

TEST_F(SplitRun, AJobNeedsNoSheetAndRunsWhereTheFoldersAreMountedElsewhere) {
  const Arguments names = plan(kTwoInfants);
  fs::remove(folder / "sheet.csv");
  const TempFolder elsewhere;
  fs::rename(folder.path(), elsewhere / "mount");
  study = elsewhere / "mount/study";

  for (const std::string& name : names) {
    EXPECT_EQ(run(job(name)).exit_code, 0);
  }

  EXPECT_EQ(merge().exit_code, 0);
  EXPECT_THAT(column("status"), Each("ok"));
}

TEST_F(SplitRun, GivesNoResultForAFileThatChangedAfterThePlan) {
  const Arguments names = plan(kTwoInfants);
  folder.write("a.csv", read_text(folder / "c.csv"));

  const Outcome outcome = run(job(names.at(0)));

  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("changed"));
  EXPECT_FALSE(fs::exists(study / "recordings/a/result.json"));
}

TEST_F(SplitRun, RefusesAnUnknownJobAndOptionsThatBelongToThePlan) {
  const Arguments names = plan(kTwoInfants);

  EXPECT_THAT(run(job("../batch")).err, HasSubstr("has no job"));
  EXPECT_THAT(run_kinfant({"batch", study, "--job", names.at(0), "--min-usable", "1"}).err,
              HasSubstr("--min-usable goes with a sheet"));
  EXPECT_THAT(run_kinfant({"batch", study, "--waiting"}).err, HasSubstr("has planned jobs"));
  EXPECT_THAT(run_kinfant({"batch", folder.path(), "--merge"}).err, HasSubstr("is not a study"));
}

TEST_F(SplitRun, AnInfantWhoIsWithdrawnMeanwhileHasNoJob) {
  const Arguments names = plan("file,infant\na.csv,quokka\nb.csv,2\n");

  EXPECT_TRUE(succeeded(run_kinfant({"withdraw", study, "quokka"})));

  EXPECT_THAT(files_holding("quokka"), IsEmpty());
  EXPECT_EQ(run(job(names.at(0))).exit_code, 2);
  EXPECT_EQ(run(job(names.at(1))).exit_code, 0);
  EXPECT_EQ(merge().exit_code, 0);
  EXPECT_THAT(column("infant"), ElementsAre("2"));
}

}  // namespace
}  // namespace kinfant
