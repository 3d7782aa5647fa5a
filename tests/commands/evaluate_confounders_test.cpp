#include <gmock/gmock.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <regex>
#include <set>

#include "commands/command_checks.h"
#include "formats/pose_writers.h"
#include "formats/read_pose_file.h"
#include "support/puppet.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Studies in which the labels have nothing to do with the movement.
class EvaluateWithoutEffect : public testing::Test {
 protected:
  void simulate(int count, int seconds = 12) const {
    ASSERT_TRUE(succeeded(
        run_kinfant({"simulate", "-o", folder.path(), "--infants", std::to_string(count),
                     "--seconds", std::to_string(seconds), "--effect", "0", "--seed", "4"})));
  }

  static std::string file_of(int infant) { return fmt::format("simulated-4-{:03}.csv", infant); }

  [[nodiscard]] PoseTrack poses_of(int infant) const {
    return formats::read_pose_file(folder / file_of(infant), {}).track;
  }

  /// The odd infants are positive. `more` ends each row.
  static std::string rows(int count, const std::string& more = "") {
    std::string text;
    for (int i = 1; i <= count; ++i) {
      text += fmt::format("{},i{},{}{}\n", file_of(i), i, i % 2, more);
    }
    return text;
  }

  Outcome batch(const std::string& sheet, const std::string& study = "study") const {
    const Outcome outcome = run_kinfant(
        {"batch", folder.write("sheet.csv", sheet), "-o", folder / study, "--min-usable", "5"});
    EXPECT_TRUE(succeeded(outcome));
    return outcome;
  }

  [[nodiscard]] Outcome evaluate(const Arguments& options = {}) const {
    return run_kinfant(Arguments{"evaluate", folder / "study", "-o", out, "--target", "coin",
                                 "--method", "histograms", "--noise-infants", "0"} +
                       options);
  }

  [[nodiscard]] Outcome train() const {
    return run_kinfant({"train", folder / "study", "-o", folder / "model", "--target", "coin",
                        "--method", "histograms"});
  }

  [[nodiscard]] json result_of(const Arguments& options = {}) const {
    EXPECT_TRUE(succeeded(evaluate(options)));
    return json::parse(read_text(out / "evaluation.json"));
  }

  /// The headings of the report's rows that are set in bold as chosen.
  [[nodiscard]] std::vector<std::string> chosen_rows() const {
    const std::string report = read_text(out / "report.html");
    const std::regex row(R"(<tr class="chosen"><th scope="row">([^<&]*))");
    return {std::sregex_token_iterator(report.begin(), report.end(), row, 1), {}};
  }

  TempFolder folder;
  fs::path out = folder / "out";
};

TEST_F(EvaluateWithoutEffect, ATiltedSiteWithAllThePositivesIsCaughtByTwoControls) {
  simulate(30);
  std::string sheet = "file,infant,coin,site\n";
  for (int i = 1; i <= 30; ++i) {
    const double shrink = std::cos(to_radians(i % 2 * 35));
    folder.write(file_of(i),
                 formats::to_kinfant_csv(warped(poses_of(i), kAlways, [=](Point p, double) {
                   return Point{p.x, shrink * p.y};
                 })));
    sheet += fmt::format("{},i{},{},{}\n", file_of(i), i, i % 2, i % 2 == 1 ? "tilted" : "level");
  }
  batch(sheet);

  const json result = result_of({"--permutations", "20"});

  EXPECT_EQ(result["methods"]["control:site"]["auc"]["value"], 1);
  EXPECT_GT(result["methods"]["control:set-up"]["auc"]["value"], 0.95);
  EXPECT_EQ(result["verdict"]["code"], "control_as_good");
  EXPECT_TRUE(result["details"]["histograms"]["permutation"]["p"].is_null());
  EXPECT_THAT(result["cautions"].dump(), HasSubstr("No permutation test is possible"));
  ASSERT_TRUE(succeeded(train()));
  EXPECT_THAT(run_kinfant({"card", folder / "model"}).out,
              AllOf(HasSubstr("site alone 1.00"), HasSubstr("filming set-up alone"),
                    HasSubstr("does as well as histograms")));
}

TEST_F(EvaluateWithoutEffect, RefusesACopyThatLacksItsFirstSecond) {
  simulate(8);
  const PoseTrack whole = poses_of(3);
  PoseTrack later = PoseTrack::at_rate(whole.skeleton(), whole.frame_count() - 30, 30);
  later.set_source(whole.source());
  for (int frame = 0; frame < later.frame_count(); ++frame) {
    std::ranges::copy(whole.pose(frame + 30), later.pose(frame).begin());
  }
  folder.write("later.csv", formats::to_kinfant_csv(later));
  const std::string header = "file,infant,coin\n";

  batch(header + rows(8) + "later.csv,other,1\n");
  const std::string cause = "'simulated-4-003' and 'later' have the same poses, under two infants";
  EXPECT_TRUE(refused(evaluate(), cause));
  EXPECT_TRUE(refused(train(), cause));

  batch(header + rows(8) + "later.csv,i3,1\n");
  EXPECT_TRUE(succeeded(evaluate()));

  batch(header + rows(6));
  batch(header + "later.csv,other,1\n" + file_of(8) + ",i8,0\n", "second");
  EXPECT_TRUE(refused(evaluate({"--test-study", folder / "second"}),
                      "'later' has the same poses as the training study's 'simulated-4-003'"));
}

TEST_F(EvaluateWithoutEffect, OnlyOverlappingStretchesOfAFileAreDuplicates) {
  simulate(9, 16);
  const auto with_second_from = [&](const std::string& start_s) {
    return batch(fmt::format("file,infant,coin,start,end\n{0}{1},a,1,,8\n{1},b,1,{2},\n",
                             rows(8, ",,"), file_of(9), start_s));
  };
  const auto marked = [&] { return read_column(folder / "study/recordings.csv", "duplicate_of"); };

  EXPECT_THAT(with_second_from("0:08").err, Not(HasSubstr("duplicate")));
  EXPECT_THAT(marked(), Each(""));
  ASSERT_TRUE(succeeded(evaluate({"--folds", "leave-one-out"})));
  const std::vector<Row> folds = read_rows(out / "folds.csv");
  ASSERT_EQ(folds.at(0).at("infant") + folds.at(1).at("infant"), "ab");
  EXPECT_EQ(folds[0].at("fold"), folds[1].at("fold"));

  EXPECT_THAT(with_second_from("7.5").err, HasSubstr("is a duplicate"));
  EXPECT_THAT(marked(), Contains(Not("")).Times(2));
  EXPECT_TRUE(refused(evaluate(), "are the same file, under two infants"));
}

TEST_F(EvaluateWithoutEffect, ReportsTheThresholdsThatWereUsed) {
  simulate(10);
  batch("file,infant,coin\n" + rows(10));

  const json fixed = result_of({"--threshold", "0.62", "--no-controls"});
  EXPECT_EQ(fixed["details"]["histograms"]["thresholds_used"], json::parse("[0.62]"));
  EXPECT_THAT(chosen_rows(), ElementsAre("0.62"));

  const json learned = result_of({"--threshold", "youden", "--no-controls"});
  std::set<double> used;
  for (const std::string& cell : read_column(out / "predictions.csv", "threshold")) {
    used.insert(std::stod(cell));
  }
  EXPECT_EQ(learned["details"]["histograms"]["thresholds_used"], json(used));
  ASSERT_EQ(chosen_rows().size(), 1);
  EXPECT_EQ(std::ranges::count(chosen_rows()[0], ',') + 1, used.size());
}

TEST_F(EvaluateWithoutEffect, CompletesAndTidiesUpAfterAKillAtAnyRename) {
  simulate(6);
  batch("file,infant,coin\n" + rows(6));
  const Arguments options = {"--export-features", "--no-controls"};
  ASSERT_TRUE(succeeded(evaluate(options)));
  const std::string whole = read_text(out / "evaluation.json");
  const std::vector<fs::path> in_order = {"features/histograms.csv", "folds.csv", "predictions.csv",
                                          "evaluation.json", "report.html"};

  for (std::size_t renamed = 0; renamed < in_order.size(); ++renamed) {
    for (std::size_t i = renamed; i < in_order.size(); ++i) {
      const fs::path file = out / in_order[i];
      fs::rename(file, file.parent_path() /
                           fmt::format(".kinfant-partial-{:016x}{}", i, file.extension().string()));
    }
    ASSERT_TRUE(succeeded(evaluate(options))) << renamed;
    EXPECT_THAT(list_folder(out), ElementsAre("evaluation.json", "features", "folds.csv",
                                              "predictions.csv", "report.html"));
    EXPECT_THAT(list_folder(out / "features"), ElementsAre("histograms.csv"));
    EXPECT_EQ(read_text(out / "evaluation.json"), whole);
  }
}

}  // namespace
}  // namespace kinfant
