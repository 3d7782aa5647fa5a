#include "batch/child_processes.h"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "core/error.h"
#include "support/files.h"

namespace kinfant::batch {
namespace {

using testing::HasSubstr;

TEST(ChildProcesses, EachFailsAloneWithItsReason) {
  std::vector<ChildOutcome> outcomes(4);
  const auto run = [](int index, const Progress&) {
    if (index == 0) {
      std::abort();
    }
    if (index == 1) {
      throw input_error("Bad file.");
    }
    if (index == 2) {
      std::raise(SIGKILL);
    }
    return std::string(100'000, 'x');
  };

  run_in_children({.weights = {1, 1, 1, 1},
                   .max_running = 2,
                   .run = run,
                   .on_end = [&](int index, const ChildOutcome& end) { outcomes[index] = end; }},
                  {});

  EXPECT_THAT(outcomes[0].text, HasSubstr("crashed (signal 6"));
  EXPECT_EQ(outcomes[1].text, "Bad file.");
  EXPECT_THAT(outcomes[2].text, HasSubstr("killed"));
  EXPECT_EQ(outcomes[3].text.size(), 100'000);
  EXPECT_EQ(std::ranges::count(outcomes, true, &ChildOutcome::succeeded), 1);
}

TEST(ChildProcesses, OneThatIsStuckIsEnded) {
  const auto spin = [](int, const Progress&) {
    const volatile bool stuck = true;
    while (stuck) {  // NOLINT(bugprone-infinite-loop)
    }
    return std::string();
  };
  std::string text;
  run_in_children({.weights = {1},
                   .max_silent_cpu_s = 1,
                   .run = spin,
                   .on_end = [&](int, const ChildOutcome& end) { text = end.text; }},
                  {});
  EXPECT_THAT(text, HasSubstr("was stuck"));
}

TEST(ChildProcesses, NoMoreRunAtOnceThanAllowed) {
  const TempFolder running;
  const auto run = [&running](int index, const Progress&) {
    const auto mark = running.write(std::to_string(index), "");
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    const std::size_t count = list_folder(running.path()).size();
    std::filesystem::remove(mark);
    return std::to_string(count);
  };
  std::vector<int> counts;

  run_in_children({.weights = std::vector<double>(8, 1),
                   .max_running = 3,
                   .run = run,
                   .on_end = [&](int, const auto& end) { counts.push_back(std::stoi(end.text)); }},
                  {});

  EXPECT_THAT(counts, testing::AllOf(testing::SizeIs(8), testing::Each(testing::Le(3))));
}

}  // namespace
}  // namespace kinfant::batch
