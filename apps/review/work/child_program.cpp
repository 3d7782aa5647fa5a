#include "review/work/child_program.h"

#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <system_error>

#include "system/child_process.h"

namespace kinfant::review {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view kErrorPrefix = "kinfant: ";
constexpr std::chrono::seconds kTimeToTidyUp(3);

/// Passes on the child's lines until it closes its output.
ProgramOutcome follow(const system::ChildProcess& child, const ProgramRun& run) {
  ProgramOutcome outcome;
  Clock::time_point deadline;
  std::string pending;
  while (true) {
    if (!outcome.stopped && run.should_stop()) {
      outcome.stopped = true;
      deadline = Clock::now() + kTimeToTidyUp;
      kill(child.id(), SIGTERM);
    } else if (outcome.stopped && Clock::now() > deadline) {
      kill(-child.id(), SIGKILL);
    }
    if (system::ChildProcess::first_readable({&child}) != 0) {
      continue;
    }
    const std::string bytes = child.read_some();
    if (bytes.empty()) {
      return outcome;
    }
    pending += bytes;
    for (auto end = pending.find('\n'); end != std::string::npos; end = pending.find('\n')) {
      if (pending.starts_with('{')) {
        run.on_report(pending.substr(0, end));
      } else if (end > 0) {
        const std::size_t start = pending.starts_with(kErrorPrefix) ? kErrorPrefix.size() : 0;
        outcome.message = pending.substr(start, end - start);
      }
      pending.erase(0, end + 1);
    }
  }
}

}  // namespace

ProgramOutcome run_program(const ProgramRun& run) try {
  // The video that the rater is watching comes first.
  system::ChildProcess child = system::start_in_background(run.command);
  ProgramOutcome outcome = follow(child, run);
  outcome.exit_code = child.wait().status;
  if (outcome.message.empty()) {
    outcome.message = fmt::format("The work ended with status {}.", outcome.exit_code);
  }
  return outcome;
} catch (const std::system_error& error) {
  return {.exit_code = system::kExitNotStarted,
          .message = fmt::format("No process could be started: {}.", error.code().message())};
}

}  // namespace kinfant::review
