#include "commands/study_fixture.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class ReliabilityCommand : public StudyTest {
 protected:
  /// Eight infants, each with a visit at these ages.
  void make_study(const std::string& ages) const {
    ASSERT_TRUE(succeeded(run_kinfant({"simulate", "-o", folder / "cohort", "--infants", "8",
                                       "--seconds", "32", "--ages", ages})));
    ASSERT_TRUE(succeeded(run_kinfant({"batch", folder / "cohort/cohort.csv", "-o", study})));
  }

  [[nodiscard]] Outcome reliability(const Arguments& options = {}) const {
    return run_kinfant(Arguments{"reliability", study, "-o", output} + options);
  }

  [[nodiscard]] Row row_of(const std::string& measure, const std::string& kind) const {
    for (const Row& row : read_rows(output / "reliability.csv")) {
      if (row.at("measure") == measure && row.at("kind") == kind) {
        return row;
      }
    }
    return {};
  }

  fs::path output = folder / "reliability";
};

TEST_F(ReliabilityCommand, PairsTheClosestVisitsAndMeasuresHalvesAsTrimsDo) {
  make_study("2,12,12+6,13+1");
  ASSERT_TRUE(succeeded(reliability()));

  const std::vector<Row> visits = table();
  double squares = 0;
  for (std::size_t infant = 0; infant < 8; ++infant) {
    const auto at = [&](int visit) {
      return std::stod(visits[4 * infant + visit].at("left_arm_speed_mean"));
    };
    squares += std::pow(at(2) - at(3), 2);
  }
  const Row retest = row_of("left_arm_speed_mean", "retest");
  EXPECT_NEAR(std::stod(retest.at("sem")), std::sqrt(squares / 16), 1e-9);
  EXPECT_EQ(retest.at("infants"), "8");
  EXPECT_EQ(retest.at("minutes"), "");
  EXPECT_EQ(row_of("quantity_of_motion_mean", "split_half").at("icc"), "");

  const Row half = read_rows(output / "pairs.csv").at(1);
  batch_ok(fmt::format("file,infant,start\ncohort/{}.csv,1,16\n", half.at("recording")));
  for (const char* measure : {"left_arm_speed_mean", "right_knee_angle_mean_deg"}) {
    EXPECT_NEAR(std::stod(half.at(measure)) / std::stod(column(measure).at(0)), 1, 0.01);
  }
}

TEST_F(ReliabilityCommand, TakesNoGrowthForErrorAndReplacesOnlyItsOwnFiles) {
  make_study("8,12");
  const Outcome outcome = reliability();
  ASSERT_TRUE(succeeded(outcome));
  EXPECT_THAT(outcome.err, HasSubstr("There is no retest"));
  EXPECT_THAT(row_of("moving_share", "retest"), testing::IsEmpty());
  const std::vector<std::string> halved = read_column(output / "pairs.csv", "recording");
  EXPECT_THAT(halved,
              testing::Each(testing::EndsWith(halved.at(0).substr(halved[0].find("visit")))));

  EXPECT_TRUE(succeeded(reliability({"--retest-days", "28"})));
  EXPECT_EQ(row_of("left_arm_speed_mean", "retest").at("infants"), "8");
  EXPECT_TRUE(refused(reliability({"--where", "movement=fidgety-absent"}), "at least 6 infants"));
  EXPECT_TRUE(
      refused(reliability({"--where", "movement=other"}), "fidgety-absent, fidgety-present"));

  output = folder / "mine";
  folder.write("mine/report.html", "mine");
  EXPECT_TRUE(refused(reliability(), "is in the way"));
  EXPECT_EQ(read_text(output / "report.html"), "mine");
}

TEST_F(ReliabilityCommand, RefusesAStudyOfTwoTrackers) {
  std::string other = read_text(folder / "c.csv");
  for (std::size_t at = 0; (at = other.find("simulated", at)) != std::string::npos;) {
    other.replace(at, 9, "OpenPose ");
  }
  folder.write("c.csv", other);
  batch_ok("file,infant\na.csv,1\nc.csv,2\n");
  EXPECT_TRUE(refused(reliability(), "--where tracker=NAME"));
  EXPECT_TRUE(refused(reliability({"--where", "tracker=OpenPose"}), "there is 1"));
}

}  // namespace
}  // namespace kinfant
