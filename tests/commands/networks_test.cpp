#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <csignal>

#include "commands/command_checks.h"

// The networks through train, analyze and evaluate, on a short schedule.

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

constexpr int kNetworkInfants = 8;
constexpr int kSeconds = 16;

double total_weight(const json& items) {
  double total = 0;
  for (const json& item : items) {
    total += item["weight"].get<double>();
  }
  return total;
}

class NetworkCommands : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(kinfant_program().parent_path() / "../lib/kinfant/torch_module.so")) {
      GTEST_SKIP() << "This build has no libtorch module.";
    }
    simulate("cohort", kNetworkInfants, 1);
    ASSERT_TRUE(
        succeeded(run_kinfant({"batch", folder / "cohort/cohort.csv", "-o", folder / "study"})));
  }

  void simulate(const std::string& name, int infants, int seed) const {
    ASSERT_TRUE(succeeded(
        run_kinfant({"simulate", "-o", folder / name, "--infants", std::to_string(infants),
                     "--seconds", std::to_string(kSeconds), "--effect", "2", "--noise", "0.002",
                     "--seed", std::to_string(seed)})));
  }

  [[nodiscard]] Arguments command(const std::string& verb, const std::string& output,
                                  const Arguments& options) const {
    return Arguments{kinfant_program(), verb,       folder / "study", "-o",
                     folder / output,   "--target", "movement",       "--positive",
                     "fidgety-absent"} +
           options;
  }

  /// What it says.
  static std::string succeed(const Arguments& words) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return outcome.err;
  }

  /// The model's entry in the result of an infant that it has not seen, with fidgety movements if
  /// `number` is 1 and without if 2.
  [[nodiscard]] json predict(int number) const {
    simulate("new", 2, 9);
    succeed({kinfant_program(), "analyze",
             folder / ("new/simulated-9-00" + std::to_string(number) + ".csv"), "-o",
             folder / "analysis", "--model", folder / "model"});
    return json::parse(read_text(folder / "analysis/result.json"))["predictions"][0];
  }

  [[nodiscard]] static bool holds_a_checkpoint(const fs::path& parts) {
    std::error_code changing;
    for (fs::recursive_directory_iterator entry(parts, changing), end; entry != end;
         entry.increment(changing)) {
      if (entry->path().extension() == ".checkpoint") {
        return true;
      }
    }
    return false;
  }

  /// A fit that has ended leaves its checkpoint, so the next one is then under way.
  static void interrupt_after_one_fit(const Arguments& words, const fs::path& parts) {
    Process process(words);
    ASSERT_TRUE(wait_until([&] { return holds_a_checkpoint(parts); }));
    process.send(SIGINT);
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.exit_code, 130) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("the same command goes on"));
  }

  TempFolder folder;
};

TEST_F(NetworkCommands, FaigcnTellsNewInfantsApartAndWeighsJointsAndBands) {
  EXPECT_THAT(succeed(command("train", "model",
                              {"--method", "faigcn", "--set", "epochs=20", "--folds", "0"})),
              HasSubstr("Training on all the infants"));
  EXPECT_EQ(predict(1)["class"], "fidgety-present");
  const json prediction = predict(2);
  EXPECT_EQ(prediction["class"], "fidgety-absent");

  const json& attention = prediction["attention"];
  EXPECT_NEAR(total_weight(attention["joints"]), 1, 1e-3);
  EXPECT_THAT(attention["bands"], Not(IsEmpty()));
  EXPECT_THAT(attention["joints"]["left_wrist"]["band_weights"], SizeIs(attention["bands"].size()));
  EXPECT_THAT(attention["moments"], IsEmpty());
}

TEST_F(NetworkCommands, AnInterruptedTrainingGivesTheSameModelWhichWeighsMoments) {
  const Arguments options = {"--method", "transcp", "--set",       "epochs=1",  "--set", "clips=1",
                             "--folds",  "0",       "--calibrate", "--threads", "1"};
  interrupt_after_one_fit(command("train", "model", options), folder / "model.kinfant-parts");
  EXPECT_FALSE(fs::exists(folder / "model"));
  succeed(command("train", "model", options));
  EXPECT_FALSE(fs::exists(folder / "model.kinfant-parts"));
  succeed(command("train", "whole", options));
  EXPECT_TRUE(read_text(folder / "model") == read_text(folder / "whole"));

  const json moments = predict(1)["attention"]["moments"];
  ASSERT_THAT(moments, Not(IsEmpty()));
  EXPECT_NEAR(total_weight(moments), 1, 1e-3);
  EXPECT_LE(moments.back()["end_s"], kSeconds);
}

TEST_F(NetworkCommands, AnEvaluationIsTheSameWholeInterruptedOrInParts) {
  const Arguments options = {"--method",        "faigcn", "--set",      "epochs=3",
                             "--folds",         "2",      "--threads",  "1",
                             "--noise-infants", "2",      "--calibrate"};
  succeed(command("evaluate", "whole", options));
  interrupt_after_one_fit(command("evaluate", "out", options), folder / "out/kinfant-parts");
  succeed(command("evaluate", "out", options + Arguments{"--part", "fit-faigcn-fold-2"}));
  EXPECT_THAT(succeed(command("evaluate", "out", options)), HasSubstr("Parts found done"));
  for (const std::string& name : list_folder(folder / "whole")) {
    EXPECT_TRUE(read_text(folder / "out" / name) == read_text(folder / "whole" / name)) << name;
  }

  const json details = json::parse(read_text(folder / "out/evaluation.json"))["details"]["faigcn"];
  EXPECT_THAT(details["robustness"], SizeIs(5));
  ASSERT_THAT(details["training"], SizeIs(2));
  for (const json& fold : details["training"]) {
    EXPECT_THAT(fold["curve"]["loss"], SizeIs(3));
    EXPECT_THAT(fold["feature_map"]["infants"], SizeIs(kNetworkInfants));
  }
}

TEST_F(NetworkCommands, ATrainingThatDivergesIsRefused) {
  const Outcome diverged = run(command(
      "evaluate", "out",
      {"--method", "faigcn", "--set", "epochs=3", "--set", "learning_rate=1000", "--folds", "2"}));
  EXPECT_EQ(diverged.exit_code, 2);
  EXPECT_THAT(diverged.err, HasSubstr("diverged"));
}

TEST_F(NetworkCommands, AMissingDeviceIsRefusedBeforeAnyWork) {
  const auto expect_refusal = [](Arguments words) {
    words.insert(words.begin(), {"env", "CUDA_VISIBLE_DEVICES="});
    words.insert(words.end(), {"--device", "cuda"});
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, testing::StartsWith("kinfant: --device cuda cannot be used"));
  };
  const Arguments options = {"--method", "st-gcn", "--set", "epochs=1"};
  expect_refusal(command("train", "model", options));
  expect_refusal(command("evaluate", "out", options));

  succeed(command("train", "model", {"--method", "st-gcn", "--set", "epochs=1", "--folds", "0"}));
  expect_refusal({kinfant_program(), "analyze", folder / "cohort/simulated-1-001.csv", "-o",
                  folder / "analysis", "--model", folder / "model"});
}

}  // namespace
}  // namespace kinfant
