#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <sstream>

#include "support/process.h"

namespace kinfant {
namespace {

using nlohmann::json;

/// The page's blocks of shell commands, as one script.
std::string commands_of(const std::string& page) {
  std::istringstream lines(page);
  std::string script;
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = line == "```sh";
    } else if (inside) {
      script += line + "\n";
    }
  }
  return script;
}

Outcome follow(const std::string& guide, const TempFolder& folder) {
  const std::string commands =
      commands_of(read_text(std::filesystem::path(KINFANT_GUIDES) / guide));
  return run({"bash", "-ec", "cd \"$1\"; PATH=$2:$PATH\n" + commands, "guide", folder.path(),
              kinfant_program().parent_path()});
}

TEST(Tutorial, TheGuideToAStudyWithoutOutcomesFindsTheSimulatedTrend) {
  const TempFolder folder;
  const Outcome outcome = follow("study-without-outcomes.md", folder);
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, testing::HasSubstr("Retest, in 60 infants"));

  // The chart's centre is the logarithm of the speed, which goes as the tempo: 3% more a week.
  const json chart =
      json::parse(read_text(folder / "absent.reference"))["charts"]["left_leg_speed_mean"];
  const auto rise = [](const json& list) {
    return list.back().get<double>() - list.front().get<double>();
  };
  EXPECT_NEAR(7 * rise(chart["centre"]) / rise(chart["ages_days"]), 0.03, 0.008);
  EXPECT_GT(
      json::parse(read_text(folder / "placed/result.json"))["centiles"]["small_movement_variety"],
      98);
}

TEST(Tutorial, ItsCommandsRunAsTheyStandAndGiveWhatItSays) {
  const TempFolder folder;
  const Outcome outcome = follow("tutorial.md", folder);
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;

  const auto read = [&](const char* name) { return json::parse(read_text(folder / name)); };
  const json evaluation = read("evaluation/evaluation.json");
  EXPECT_GT(evaluation["methods"]["kinematics"]["auc"]["value"], 0.9);
  EXPECT_THAT(evaluation["verdict"]["statements"][0].get<std::string>(),
              testing::HasSubstr("mount of movement alone"));
  EXPECT_EQ(read("analysis/result.json")["predictions"][0]["class"], "fidgety-absent");
}

}  // namespace
}  // namespace kinfant
