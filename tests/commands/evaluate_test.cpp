#include <gmock/gmock.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

#include "commands/command_checks.h"

namespace kinfant {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

constexpr int kInfants = 12;

/// Odd infants move with fidgety movements, and even ones without.
std::string outcome_of(int infant) { return infant % 2 == 0 ? "absent" : "present"; }

class EvaluateCommand : public testing::Test {
 protected:
  /// Makes a study whose sheet has the columns `file`, and those of `header` as `cells` fills them.
  void make_study(const std::string& name, const std::string& header,
                  const std::function<std::string(int number)>& cells, int seed = 1,
                  int count = kInfants) {
    const std::filesystem::path cohort = folder / (name + "-cohort");
    ASSERT_TRUE(succeeded(
        run_kinfant({"simulate", "-o", cohort, "--infants", std::to_string(count), "--seconds",
                     "12", "--effect", "2", "--seed", std::to_string(seed)})));
    std::string sheet = "file," + header + "\n";
    for (int i = 1; i <= count; ++i) {
      sheet += fmt::format("simulated-{}-{:03}.csv,{}\n", seed, i, cells(i));
    }
    const Outcome batch = run_kinfant({"batch", folder.write(name + "-cohort/sheet.csv", sheet),
                                       "-o", folder / name, "--min-usable", "5"});
    ASSERT_EQ(batch.exit_code, 0) << batch.err;
  }

  void make_plain_study(const std::string& name = "study", int seed = 1) {
    make_study(
        name, "infant,fidgety", [](int i) { return fmt::format("i{},{}", i, outcome_of(i)); },
        seed);
  }

  Outcome evaluate(const Arguments& options, const std::string& output = "out") {
    return run_kinfant(
        Arguments{"evaluate", folder / "study", "-o", folder / output, "--method", "kinematics"} +
        options);
  }

  json result_of(const Arguments& options, const std::string& output = "out") {
    const Outcome outcome = evaluate(options, output);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.out, IsEmpty());
    return json::parse(read_text(folder / output / "evaluation.json"));
  }

  void expect_refusal(const Arguments& options, const std::string& message) {
    EXPECT_TRUE(refused(evaluate(options, "refused"), message));
    EXPECT_FALSE(std::filesystem::exists(folder / "refused/evaluation.json"));
  }

  /// `metrics` on the predictions must arrive at every figure again.
  void expect_metrics_to_repeat(const json& result) {
    const Outcome outcome =
        run_kinfant({"metrics", folder / "out/predictions.csv", "-o", folder / "again"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const json again = json::parse(read_text(folder / "again/evaluation.json"));
    for (const auto& [name, metrics] : result["methods"].items()) {
      if (result["details"][name]["infants"] > 0) {
        EXPECT_EQ(again["methods"].at(name), metrics) << name;
        for (const char* key : {"classes", "thresholds", "sites"}) {
          EXPECT_EQ(again["details"][name][key], result["details"][name][key]) << name << key;
        }
      }
    }
    for (const char* key : {"comparisons", "verdict", "simulated", "classes"}) {
      EXPECT_EQ(again[key], result[key]) << key;
    }
  }

  const Arguments fidgety = {"--target", "fidgety", "--positive", "absent"};
  TempFolder folder;
};

TEST_F(EvaluateCommand, FindsThePlantedPatternAndRunsTheControlsBesideIt) {
  make_plain_study();
  const json result = result_of(fidgety + Arguments{"--threads", "1"});

  EXPECT_THAT(list_folder(folder / "out"),
              ElementsAre("evaluation.json", "folds.csv", "predictions.csv", "report.html"));
  EXPECT_THAT(read_text(folder / "out/predictions.csv"),
              StartsWith("method,infant,recording,fold,label,score,predicted,"));
  EXPECT_EQ(result["simulated"], true);
  EXPECT_GT(result["methods"]["kinematics"]["auc"]["value"], 0.9);
  EXPECT_LT(result["methods"]["kinematics"]["auc"]["low"], 0.8);
  EXPECT_LT(result["methods"]["control:tracking-quality"]["auc"]["low"], 0.5);
  EXPECT_TRUE(result["methods"]["control:amount-of-movement"]["auc"]["value"].is_number());
  EXPECT_EQ(result["methods"]["control:usable-time"]["auc"]["value"], 0.5);
  EXPECT_TRUE(result["methods"]["control:age"]["auc"]["value"].is_null());
  EXPECT_EQ(result["details"]["control:age"]["why_not_run"], "The sheet gives no age.");
  expect_metrics_to_repeat(result);

  result_of(fidgety + Arguments{"--threads", "3"}, "threads");
  for (const std::string& name : list_folder(folder / "out")) {
    EXPECT_EQ(read_text(folder / "threads" / name), read_text(folder / "out" / name)) << name;
  }
}

TEST_F(EvaluateCommand, TestsAgainWithNoiseAndCountsWhatThatMakesUnassessable) {
  make_plain_study();
  const json result = result_of(fidgety);
  const json& levels = result["details"]["kinematics"]["robustness"];
  ASSERT_THAT(levels, SizeIs(5));
  EXPECT_EQ(levels[0]["accuracy"], result["methods"]["kinematics"]["accuracy"]);
  EXPECT_EQ(levels[1]["not_assessable"], 0);
  EXPECT_GT(levels[4]["not_assessable"], 0);
  for (const json& level : levels) {
    EXPECT_EQ(level["infants_scored"].get<int>() + level["not_assessable"].get<int>() +
                  level["withheld"].get<int>(),
              kInfants);
  }
  EXPECT_THAT(result["details"]["control:usable-time"]["robustness"], IsEmpty());

  const json without = result_of(fidgety + Arguments{"--noise-infants", "0"}, "without");
  EXPECT_THAT(without["details"]["kinematics"]["robustness"], IsEmpty());
  EXPECT_EQ(without["methods"], result["methods"]);
}

TEST_F(EvaluateCommand, SaysFirstThatEveryInfantGetsTheSameAnswer) {
  make_plain_study();
  const Outcome outcome = evaluate(fidgety + Arguments{"--threshold", "1"});
  EXPECT_THAT(outcome.err, HasSubstr("\nThe method gives every infant the same answer"));
  const json result = json::parse(read_text(folder / "out/evaluation.json"));
  EXPECT_EQ(result["verdict"]["code"], "same_answer");
  EXPECT_EQ(result["details"]["kinematics"]["same_answer"], "present");
  EXPECT_EQ(result["details"]["kinematics"]["training"][0]["same_answer"], "present");
  EXPECT_THAT(read_text(folder / "out/report.html"), HasSubstr("In 5 of 5 folds"));
  expect_metrics_to_repeat(result);
}

TEST_F(EvaluateCommand, SaysFirstThatAgeAloneDoesAsWell) {
  make_study("study", "infant,fidgety,age", [](int i) {
    return fmt::format("i{},{},{}+{}", i, outcome_of(i), i % 2 == 0 ? 10 : 15, i % 7);
  });
  const Outcome outcome = evaluate(fidgety);
  const std::size_t headline = outcome.err.find("A control does as well as the method (simulated");
  EXPECT_LT(headline, outcome.err.find("Sensitivity"));
  EXPECT_THAT(outcome.err, testing::ContainsRegex("Age alone does as well|So does age alone"));
}

TEST_F(EvaluateCommand, SaysThatTheRecordingsLengthAloneDoesAsWell) {
  std::string sheet = "file,infant,fidgety\n";
  for (const int seed : {1, 2}) {
    const std::string name = outcome_of(seed);
    ASSERT_TRUE(succeeded(
        run_kinfant({"simulate", "-o", folder / name, "--infants", "6", "--effect", "0",
                     "--seconds", std::to_string(8 * seed), "--seed", std::to_string(seed)})));
    for (int i = 1; i <= 6; ++i) {
      sheet += fmt::format("{0}/simulated-{1}-{2:03}.csv,{0}{2},{0}\n", name, seed, i);
    }
  }
  ASSERT_TRUE(succeeded(run_kinfant(
      {"batch", folder.write("sheet.csv", sheet), "-o", folder / "study", "--min-usable", "5"})));

  const json result = result_of(fidgety);

  EXPECT_EQ(result["methods"]["control:usable-time"]["auc"]["value"], 1);
  EXPECT_EQ(result["verdict"]["code"], "control_as_good");
  EXPECT_THAT(result["verdict"]["statements"][0].get<std::string>(), HasSubstr("sable time alone"));
}

TEST_F(EvaluateCommand, ReplacesNoFileThatIsNotItsOwn) {
  make_plain_study();
  const std::string own = "method,infant,label,score\nm,a,0,0.1\nm,b,1,0.9\n";
  const auto expect_kept = [&](const Outcome& outcome, const std::filesystem::path& path) {
    EXPECT_EQ(outcome.exit_code, 2) << path;
    EXPECT_THAT(outcome.err, HasSubstr(path.string() + ": is not part of an earlier evaluation"));
    EXPECT_EQ(read_text(path), own);
  };
  for (const char* name : {"predictions.csv", "folds.csv", "report.html", "evaluation.json",
                           "features/kinematics.csv"}) {
    const std::filesystem::path path = folder.write(std::filesystem::path("out") / name, own);
    expect_kept(evaluate(fidgety + Arguments{"--export-features"}), path);
    std::filesystem::remove(path);
  }

  const std::filesystem::path table = folder.write("out/predictions.csv", own);
  const Arguments metrics = {"metrics", table, "-o", folder / "out"};
  const std::filesystem::path report = folder.write("out/report.html", own);
  expect_kept(run_kinfant(metrics), report);
  std::filesystem::remove(report);
  EXPECT_TRUE(succeeded(run_kinfant(metrics)));
  EXPECT_TRUE(succeeded(run_kinfant(metrics)));
  expect_kept(evaluate(fidgety), table);
}

TEST_F(EvaluateCommand, ReplacesItsOwnFilesAndRemovesFeaturesOfAnEarlierRun) {
  make_plain_study();
  result_of(fidgety + Arguments{"--export-features", "--method", "histograms"});
  folder.write("out/features/cima.csv", "A user's own");
  ASSERT_TRUE(
      succeeded(run_kinfant({"metrics", folder / "out/predictions.csv", "-o", folder / "out"})));

  result_of(fidgety + Arguments{"--export-features", "--no-controls"});
  EXPECT_THAT(list_folder(folder / "out/features"), ElementsAre("cima.csv", "kinematics.csv"));
  result_of(fidgety);
  EXPECT_THAT(list_folder(folder / "out/features"), ElementsAre("cima.csv"));
}

TEST_F(EvaluateCommand, KeepsFamiliesTogetherAndChecksSavedFolds) {
  // The last two recordings are second ones, of the infants 1 and 2. Infants 3 and 4 are twins.
  make_study(
      "study", "infant,family,site,fidgety",
      [](int i) {
        const int infant = i > 12 ? i - 12 : i;
        return fmt::format("i{},f{},{},{}", infant, infant == 4 ? 3 : infant,
                           "abc"[(i - 1) / 2 % 3], outcome_of(i));
      },
      1, 14);
  const Arguments learned = fidgety + Arguments{"--threshold", "youden", "--calibrate"};
  const json result = result_of(learned + Arguments{"--folds", "leave-one-out"});
  EXPECT_EQ(result["details"]["kinematics"]["infants"], 12);
  EXPECT_EQ(result["details"]["kinematics"]["recordings"], 14);
  EXPECT_THAT(result["details"]["kinematics"]["training"], SizeIs(11));
  std::map<std::string, std::set<std::string>> folds;
  for (Row& row : read_rows(folder / "out/predictions.csv")) {
    folds[row["infant"] == "i4" ? "i3" : row["infant"]].insert(row["fold"]);
  }
  EXPECT_THAT(folds, testing::Each(testing::Pair(testing::_, SizeIs(1))));
  expect_metrics_to_repeat(result);

  result_of(fidgety + Arguments{"--folds", "site"}, "sites");
  const std::string saved = folder / "sites/folds.csv";
  result_of(fidgety + Arguments{"--folds", saved}, "reused");
  EXPECT_EQ(read_text(folder / "reused/predictions.csv"),
            read_text(folder / "sites/predictions.csv"));

  const auto with_folds = [&](const std::string& rows) {
    return fidgety + Arguments{"--folds", folder.write("own.csv", "infant,fold\n" + rows)};
  };
  expect_refusal(with_folds("i3,1\ni4,2\n"), "'i3' of the same family");
  expect_refusal(with_folds("i1,1\nI1,2\n"), "own.csv:3: the infant 'i1' is in the fold '2'");
  expect_refusal(with_folds("i1,1\ni2,2\n"), "no fold for the infant 'i10'");
  expect_refusal(fidgety + Arguments{"--folds", "1"}, "Give a number from 2");
}

TEST_F(EvaluateCommand, TestsOnASecondStudyThatSharesNothing) {
  make_plain_study();
  make_plain_study("second", 2);
  const Arguments external = fidgety + Arguments{"--test-study", folder / "second"};
  expect_refusal(fidgety + Arguments{"--test-study", folder / "study", "--distinct-infants"},
                 "is the same file as");
  expect_refusal(external, "Both studies have the infant 'i1'");

  const json result = result_of(external + Arguments{"--distinct-infants"});
  EXPECT_GT(result["methods"]["kinematics"]["auc"]["value"], 0.9);
  EXPECT_EQ(result["details"]["kinematics"]["training"][0]["infants"], json::parse("[6, 6]"));
  EXPECT_EQ(result["recordings"]["used"], kInfants);
  for (Row& row : read_rows(folder / "out/predictions.csv")) {
    EXPECT_THAT(row["recording"], StartsWith("simulated-2-"));
  }
}

TEST_F(EvaluateCommand, SetsSheetColumnsBesideTheMethods) {
  make_study("study", "infant,fidgety,rating,points,kind", [](int i) {
    return fmt::format("i{},{},{},{},{}", i, i == 11 ? "" : outcome_of(i),
                       i == 1                 ? ""
                       : i == 2 || i % 2 == 1 ? "continual"
                                              : "sporadic",
                       i % 2 == 0 ? 10 + i : 21, "xyz"[i % 3]);
  });
  const json result = result_of(fidgety + Arguments{"--predictor", "rating=sporadic", "--predictor",
                                                    "points<20", "--by", "kind", "--no-controls"});
  EXPECT_THAT(result["methods"], SizeIs(3));
  EXPECT_EQ(result["recordings"]["unlabelled"], 1);
  EXPECT_EQ(result["details"]["column:rating"]["confusion"], json::parse("[[4, 0], [1, 5]]"));
  EXPECT_EQ(result["details"]["column:rating"]["withheld"][0]["infant"], "i1");
  EXPECT_EQ(result["details"]["column:points"]["confusion"], json::parse("[[5, 0], [2, 4]]"));
  EXPECT_DOUBLE_EQ(result["methods"]["column:points"]["auc"]["value"], 5.0 / 6);
  EXPECT_EQ(result["comparisons"][2]["agreement"], json::parse("[[4, 1], [2, 3]]"));
  EXPECT_NEAR(result["comparisons"][2]["phi"], 10 / std::sqrt(600), 1e-12);
  EXPECT_EQ(result["details"]["kinematics"]["by_column"][1]["within"], "absent");
  expect_metrics_to_repeat(result);

  expect_refusal(fidgety + Arguments{"--predictor", "rating"}, "Say which are positive");
  expect_refusal(fidgety + Arguments{"--predictor", "rating=absent"}, "never holds 'absent'");
  expect_refusal(fidgety + Arguments{"--predictor", "fidgety"}, "names the target");
  expect_refusal(fidgety + Arguments{"--by", "height"}, "no column 'height'");
}

TEST_F(EvaluateCommand, AveragesOverMoreThanTwoClasses) {
  make_study("study", "infant,kind,rare",
             [](int i) { return fmt::format("i{},{},{}", i, "xyz"[i % 3], i < 3 ? 1 : 0); });
  const json result = result_of({"--target", "kind"});
  double sum = 0;
  for (const char* name : {"x", "y", "z"}) {
    sum += result["details"]["kinematics"]["classes"][name]["auc"]["value"].get<double>();
  }
  EXPECT_DOUBLE_EQ(result["methods"]["kinematics"]["auc"]["value"], sum / 3);
  expect_metrics_to_repeat(result);

  expect_refusal({"--target", "kind", "--calibrate"}, "for two classes");
  expect_refusal({"--target", "rare"}, "Too few infants");
}

TEST_F(EvaluateCommand, ShufflesLabelsShowsTheLeakAndExportsFeatures) {
  make_study("study", "infant,coin", [](int i) { return fmt::format("i{},{}", i, i / 2 % 2); });
  const json result =
      result_of({"--target", "coin", "--method", "pose-lbp", "--window-folds", "--set",
                 "learners=5", "--permutations", "9", "--export-features"});
  const json& details = result["details"]["pose-lbp"];
  EXPECT_GT(details["window_folds"]["leaking_accuracy"], 0.95);
  EXPECT_LT(details["window_folds"]["honest_accuracy"], 0.75);
  EXPECT_GT(details["permutation"]["p"], 0.1);
  EXPECT_THAT(read_text(folder / "out/report.html"), HasSubstr("Leaking folds"));

  const std::vector<Row> windows = read_rows(folder / "out/features/pose-lbp.csv");
  EXPECT_EQ(windows.size(), details["window_folds"]["windows"]);
  EXPECT_EQ(windows[1].at("start_s"), "0.5");
}

}  // namespace
}  // namespace kinfant
