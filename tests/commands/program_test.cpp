// What all commands share: the start, --config and --version.

#include <gmock/gmock.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "commands/command_checks.h"

namespace kinfant {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class ConfigFile : public testing::Test {
 protected:
  Outcome run_with(std::string_view config, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--config", folder.write("kinfant.toml", config)});
    return run_kinfant(arguments);
  }

  Outcome simulate(std::string_view config, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"simulate", "-o", folder / "cohort", "--seconds", "2"});
    return run_with(config, options);
  }

  /// The sheet's rows, without its header.
  [[nodiscard]] int infants() const {
    return static_cast<int>(std::ranges::count(read_text(folder / "cohort/cohort.csv"), '\n')) - 1;
  }

  void expect_refusal(std::string_view config, const std::string& message) {
    EXPECT_TRUE(refused(simulate(config), message));
    EXPECT_FALSE(std::filesystem::exists(folder / "cohort"));
  }

  TempFolder folder;
};

TEST_F(ConfigFile, GivesSharedOptionsAndTheCommandsOwn) {
  const Outcome outcome = simulate("quiet = true\ninfants = 3  # Few\n");
  EXPECT_THAT(outcome.err, IsEmpty());
  EXPECT_EQ(infants(), 3);
}

TEST_F(ConfigFile, IsOverruledByItsSectionAndThatByTheCommandLine) {
  const std::string config = "infants = 1\nquiet = true\n[simulate]\ninfants = 2\nquiet = false\n";
  EXPECT_THAT(simulate(config).err, HasSubstr("Simulated 2 infants"));
  EXPECT_THAT(simulate(config, {"--infants", "3"}).err, HasSubstr("Simulated 3 infants"));
}

TEST_F(ConfigFile, LeavesOtherCommandsSectionsAlone) {
  const Outcome outcome = simulate(
      "[analyze]\nmodel = 'missing.model'\nquiet = true\n[tracker.score]\nimages = 'nowhere'\n"
      "[simulate]\ninfants = 2\n");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Simulated 2 infants"));
}

TEST_F(ConfigFile, ReadsTheSameFromNotepad) {
  ASSERT_EQ(simulate("\xEF\xBB\xBF[simulate]\r\ninfants = 3\r\n").exit_code, 0);
  EXPECT_EQ(infants(), 3);
}

TEST_F(ConfigFile, TakesAListOverSeveralLinesWithComments) {
  const Outcome outcome = simulate(
      "infants = 2\nmovement = [  # In turn\n  'fidgety-absent',  # First\n  # Then:\n"
      "  \"fidgety-present\",\n]\nseed = 4\n");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(read_text(folder / "cohort/cohort.csv"),
              ContainsRegex("fidgety-absent.*\n.*fidgety-present"));
}

TEST_F(ConfigFile, GivesRequiredOptionsAndReachesEachRecordingOfABatch) {
  ASSERT_EQ(simulate("infants = 1").exit_code, 0);
  const std::string study = folder / "my #1, study";
  const Outcome outcome = run_with(fmt::format("[batch]\noutput = '{}'\nmin-usable = 1.5\n", study),
                                   {"batch", folder / "cohort/cohort.csv"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  // Two seconds are far below the default minimum.
  EXPECT_THAT(outcome.err, HasSubstr("Measured: 1."));
  EXPECT_TRUE(std::filesystem::exists(study + "/recordings.csv"));
}

TEST_F(ConfigFile, RefusesWhatNamesNoOptionInAnySection) {
  expect_refusal("infant = 3\n", "kinfant.toml: 'infant' is not an option of 'kinfant simulate'");
  expect_refusal("[batch]\nmin_usable = 3\n", "'min_usable' is not an option of 'kinfant batch'");
  expect_refusal("[simulat]\ninfants = 3\n", "'kinfant simulat'");
  expect_refusal("[simulat]\nthreads = 3\n", "'kinfant simulat'");
  expect_refusal("config = 'other.toml'\n", "'config' is not an option");
}

TEST_F(ConfigFile, RefusesABadValueOrFile) {
  expect_refusal("infants = 'many'\n", "--infants");
  expect_refusal("infants = 2\ninfants = 3\n", "--infants");
  expect_refusal("threads = 0\n", "--threads");
  expect_refusal(std::string("\xFF\xFEq\0", 4), "UTF-");
  expect_refusal(std::string(100'000, '#'), "kinfant.toml");

  const Outcome missing = run_kinfant({"analyze", "baby.mp4", "--config", folder / "none.toml"});
  EXPECT_EQ(missing.exit_code, 2);
  EXPECT_THAT(missing.err, HasSubstr("none.toml"));
  EXPECT_THAT(simulate("seed = 1", {"--config", folder / "kinfant.toml"}).err, HasSubstr("twice"));
}

TEST(Program, TakesNoLibraryFromTheWorkingFolder) {
  const TempFolder folder;
  folder.write("libm.so.6", "Not a library");
  const Outcome outcome = run({"env", "--chdir", folder.path(), kinfant_program(), "--version"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
}

TEST(Program, LetsNoNameSteerTheTerminal) {
  const TempFolder folder;
  const Outcome outcome =
      run_kinfant({"convert", folder / "a\x1b[2J\rb.csv", "-o", folder / "out"});
  EXPECT_THAT(outcome.err, HasSubstr("a [2J b.csv: no such file"));
}

TEST(Version, NamesTheLibrariesAndOnlyTheModelsThatAreThere) {
  const TempFolder models;
  const auto version = [&] {
    return run({"env", "KINFANT_MODELS=" + models.path().string(), kinfant_program(), "--version"});
  };
  const std::string before = version().out;
  EXPECT_THAT(before, StartsWith("kinfant "));
  for (const std::string library :
       {"FFmpeg", "OpenCV", "ONNX Runtime", "libtorch", "HDF5", "SQLite"}) {
    EXPECT_THAT(before, ContainsRegex(library + " +[0-9]+\\.[0-9]+"));
  }
  EXPECT_THAT(before, ContainsRegex("rtmpose-s +not downloaded"));

  const std::filesystem::path listed = models.write("rtmpose-s.onnx", "weights");
  const std::filesystem::path own = models.write("clinic.onnx", "weights");
  const std::string after = version().out;
  EXPECT_THAT(after, Not(ContainsRegex("rtmpose-s +not downloaded")));
  EXPECT_THAT(after, HasSubstr(listed.string()));
  EXPECT_THAT(after, HasSubstr(own.string()));
}

}  // namespace
}  // namespace kinfant
