#include <gmock/gmock.h>

#include <fmt/format.h>

#include <csignal>
#include <list>

#include "commands/command_checks.h"

// Evaluating in parts, and going on after an interruption.

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class EvaluateInParts : public testing::Test {
 protected:
  void make_study(const std::string& name, int infants, int seed = 1) const {
    ASSERT_TRUE(succeeded(run_kinfant({"simulate", "-o", folder / (name + "-cohort"), "--infants",
                                       std::to_string(infants), "--seconds", "6", "--effect", "0.5",
                                       "--seed", std::to_string(seed)})));
    batch(name);
  }

  void batch(const std::string& name, const Arguments& options = {"--min-usable", "4"}) const {
    const Outcome outcome = run_kinfant(
        Arguments{"batch", folder / (name + "-cohort/cohort.csv"), "-o", folder / name} + options);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  }

  [[nodiscard]] Arguments command(const std::string& verb, const std::string& output) const {
    return {kinfant_program(), verb,       folder / "study", "-o",
            folder / output,   "--target", "movement",       "--positive",
            "fidgety-absent",  "--method", "kinematics"};
  }

  /// What it says.
  std::string evaluate(const std::string& output, const Arguments& options) const {
    const Outcome outcome = run(command("evaluate", output) + options);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return outcome.err;
  }

  [[nodiscard]] Arguments list_tasks(const Arguments& options) const {
    return printed_words(run(command("evaluate", "out") + options + Arguments{"--list-parts"}));
  }

  /// Each kind's parts at once, as a workflow would. None may do another's work.
  void do_parts(const Arguments& options) const {
    const Arguments names = list_tasks(options);
    for (const char* kind : {"survey-", "features-", "fit-"}) {
      std::list<Process> jobs;
      for (const std::string& name : names) {
        if (name.starts_with(kind)) {
          jobs.emplace_back(command("evaluate", "out") + options + Arguments{"--part", name});
        }
      }
      for (Process& job : jobs) {
        const Outcome outcome = job.wait();
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_THAT(outcome.err,
                    testing::AnyOf(HasSubstr("Done now: 1."), Not(HasSubstr("Done now"))));
      }
    }
  }

  /// "out" must hold just what one run with these options writes.
  void expect_as_in_one_run(const Arguments& options) const {
    evaluate("whole", options);
    for (const std::string& name : list_folder(folder / "whole")) {
      EXPECT_TRUE(read_text(folder / "out" / name) == read_text(folder / "whole" / name)) << name;
    }
  }

  static void wait_for_a_fold(const fs::path& kept) {
    const auto is_fold = [](const std::string& name) {
      return name.starts_with("fit-") && name.ends_with(".part");
    };
    ASSERT_TRUE(wait_until(
        [&] { return fs::exists(kept) && std::ranges::any_of(list_folder(kept), is_fold); }));
  }

  static Outcome stop_at_first_fold(const Arguments& words, const fs::path& kept, int signal) {
    Process process(words);
    wait_for_a_fold(kept);
    process.send(signal);
    return process.wait();
  }

  TempFolder folder;
  fs::path parts = folder / "out/kinfant-parts";
};

TEST_F(EvaluateInParts, JobsAtOnceAndAMergeGiveTheFilesOfOneRun) {
  make_study("study", 34);
  const Arguments options = {"--method",        "pose-lbp", "--set",          "learners=3",
                             "--folds",         "2",        "--calibrate",    "--window-folds",
                             "--noise-infants", "6",        "--permutations", "12"};
  EXPECT_THAT(
      list_tasks(options),
      ElementsAre("survey-1", "survey-2", "features-1", "features-2", "fit-kinematics-fold-1",
                  "fit-kinematics-fold-2", "fit-kinematics-shuffles-1-10",
                  "fit-kinematics-shuffles-11-12", "fit-kinematics-windows", "fit-pose-lbp-fold-1",
                  "fit-pose-lbp-fold-2", "fit-pose-lbp-shuffles-1-10",
                  "fit-pose-lbp-shuffles-11-12", "fit-pose-lbp-windows"));
  do_parts(options + Arguments{"--threads", "1"});
  EXPECT_THAT(list_folder(folder / "out"), ElementsAre("kinfant-parts"));
  EXPECT_EQ(fs::status(parts).permissions() & fs::perms::all, fs::perms::owner_all);

  EXPECT_THAT(evaluate("out", options), HasSubstr("Parts found done: 14. Done now: 0."));
  EXPECT_FALSE(fs::exists(parts));
  expect_as_in_one_run(options);
}

TEST_F(EvaluateInParts, ATestStudyHasPartsOfItsOwn) {
  make_study("study", 8);
  make_study("second", 6, 2);
  const Arguments options = {"--test-study", folder / "second"};
  EXPECT_THAT(list_tasks(options), ElementsAre("survey-1", "survey-test-1", "features-1",
                                               "features-test-1", "fit-kinematics-fold-1"));
  do_parts(options);
  EXPECT_THAT(evaluate("out", options), HasSubstr("Parts found done: 5. Done now: 0."));
  expect_as_in_one_run(options);
}

TEST_F(EvaluateInParts, APartDoesWhatItLacksAndMayRunTwiceAtOnce) {
  make_study("study", 8);
  const Arguments job = command("evaluate", "out") + Arguments{"--part", "fit-kinematics-fold-2"};
  Process first(job);
  Process second(job);
  EXPECT_EQ(first.wait().exit_code, 0);
  EXPECT_EQ(second.wait().exit_code, 0);
  EXPECT_THAT(evaluate("out", {}), HasSubstr("Parts found done: 2. Done now: 5."));
  expect_as_in_one_run({});

  const Outcome unknown = run(command("evaluate", "out") + Arguments{"--part", "fit-cima-fold-1"});
  EXPECT_EQ(unknown.exit_code, 2);
  EXPECT_THAT(unknown.err, HasSubstr("--list-parts"));
}

TEST_F(EvaluateInParts, NoPartOfOtherOptionsIsUsed) {
  make_study("study", 10);
  const Arguments kept = {"--keep-parts", "--no-controls"};
  evaluate("out", kept);
  const std::string folds_again = "Parts found done: 2. Done now: 5.";
  for (const auto& [options, counts] : std::vector<std::pair<Arguments, std::string>>{
           {{"--by", "movement"}, "Parts found done: 7. Done now: 0."},
           {{"--seed", "1"}, folds_again},
           {{"--threshold", "0.4"}, folds_again},
           {{"--calibrate"}, folds_again},
           {{"--no-rebalance"}, folds_again},
           {{"--noise-infants", "4"}, folds_again},
           {{"--device", "cuda"}, folds_again},
           {{"--folds", "4"}, "Parts found done: 2. Done now: 4."},
           {{"--set", "classifier=lda"}, "Parts found done: 1. Done now: 6."}}) {
    EXPECT_THAT(evaluate("out", kept + options), HasSubstr(counts)) << options[0];
  }
}

TEST_F(EvaluateInParts, NoPartOfAChangedStudyIsUsedNorADamagedOne) {
  make_study("study", 10);
  const Arguments kept = {"--keep-parts"};
  evaluate("out", kept);

  for (const std::string& name : list_folder(parts)) {
    if (name.starts_with("fit-kinematics-fold-1.")) {
      fs::resize_file(parts / name, fs::file_size(parts / name) - 1);
    }
  }
  EXPECT_THAT(evaluate("out", kept), HasSubstr("Parts found done: 6. Done now: 1."));

  std::string sheet = read_text(folder / "study-cohort/cohort.csv");
  sheet.replace(sheet.find("fidgety-present"), std::string_view("fidgety-present").size(),
                "fidgety-absent");
  folder.write("study-cohort/cohort.csv", sheet);
  batch("study");
  EXPECT_THAT(evaluate("out", kept), HasSubstr("Parts found done: 2. Done now: 5."));
  expect_as_in_one_run({});

  // Other poses, under the same size and date.
  const fs::path poses = folder / "study/recordings/simulated-1-001/poses.csv";
  const auto written_at = fs::last_write_time(poses);
  std::string text = read_text(poses);
  char& digit = text[text.find_first_of("123456789", text.find("\n90,3") + 20)];
  digit = digit == '1' ? '2' : '1';
  folder.write("study/recordings/simulated-1-001/poses.csv", text);
  fs::last_write_time(poses, written_at);
  EXPECT_THAT(evaluate("out", kept), Not(HasSubstr("Parts found done")));
}

TEST_F(EvaluateInParts, WithdrawingFromEitherStudyRemovesTheKeptParts) {
  make_study("study", 8);
  make_study("second", 6, 2);
  const Arguments options = {"--test-study", folder / "second", "--part", "features-test-1"};
  for (const auto& [study, infant] :
       {std::pair("study", "simulated-1-001"), std::pair("second", "simulated-2-001")}) {
    evaluate("out", options);
    ASSERT_TRUE(fs::exists(parts));
    EXPECT_THAT(run_kinfant({"withdraw", folder / study, infant}).err,
                HasSubstr("Removed " + fs::weakly_canonical(parts).string()));
    EXPECT_FALSE(fs::exists(parts)) << study;
  }
  evaluate("out", {});
  EXPECT_THAT(list_folder(folder / "study/private"), testing::Each(Not(HasSubstr("parts-at"))));
}

TEST_F(EvaluateInParts, AWithdrawalStopsARunThatHoldsTheInfant) {
  make_study("study", 12);
  Process process(command("evaluate", "out") +
                  Arguments{"--permutations", "100000", "--threads", "1"});
  wait_for_a_fold(parts);
  process.send(SIGSTOP);
  EXPECT_TRUE(succeeded(run_kinfant({"withdraw", folder / "study", "simulated-1-001"})));
  process.send(SIGCONT);
  EXPECT_EQ(process.wait().exit_code, 2);
  EXPECT_THAT(list_folder(folder / "out"), testing::IsEmpty());
}

TEST_F(EvaluateInParts, AKilledEvaluationGoesOnWhereItWas) {
  make_study("study", 12);
  const Arguments options = {"--folds", "leave-one-out", "--permutations", "100", "--threads", "1"};
  ASSERT_EQ(stop_at_first_fold(command("evaluate", "out") + options, parts, SIGKILL).exit_code,
            128 + SIGKILL);
  EXPECT_THAT(evaluate("out", options),
              testing::AllOf(HasSubstr("Parts found done"), Not(HasSubstr("Extracting"))));
  EXPECT_FALSE(fs::exists(parts));
  expect_as_in_one_run(options);
}

TEST_F(EvaluateInParts, AnInterruptedTrainingSaysWhatItKeepsAndGoesOn) {
  make_study("study", 24);
  const Arguments options = {"--folds", "24", "--calibrate", "--threads", "1"};
  const fs::path kept = folder / "model.kinfant-parts";
  const Outcome stopped = stop_at_first_fold(command("train", "model") + options, kept, SIGINT);
  ASSERT_EQ(stopped.exit_code, 130);
  EXPECT_THAT(stopped.err, HasSubstr("The work so far is in " + kept.string()));

  EXPECT_THAT(run(command("train", "model") + options).err, HasSubstr("Parts found done"));
  EXPECT_FALSE(fs::exists(kept));
  run(command("train", "whole") + options);
  EXPECT_TRUE(read_text(folder / "model") == read_text(folder / "whole"));
}

}  // namespace
}  // namespace kinfant
