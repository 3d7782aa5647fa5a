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

TEST(Tutorial, ItsCommandsRunAsTheyStandAndGiveWhatItSays) {
  const TempFolder folder;
  const Outcome outcome =
      run({"bash", "-ec", "cd \"$1\"; PATH=$2:$PATH\n" + commands_of(read_text(KINFANT_TUTORIAL)),
           "tutorial", folder.path(), kinfant_program().parent_path()});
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
