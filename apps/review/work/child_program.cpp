#include "review/work/child_program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <optional>
#include <system_error>

namespace kinfant::review {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view kErrorPrefix = "kinfant: ";
constexpr int kPollMs = 200;
constexpr std::chrono::seconds kTimeToTidyUp(3);
constexpr int kNiceness = 5;  // The video that the rater is watching comes first.
constexpr int kExitNotStarted = 127;
constexpr int kExitSignalBase = 128;

/// The child leads a process group, so that Ctrl-C reaches it only through us.
pid_t start(std::vector<std::string> command, int output) {
  std::vector<char*> arguments(command.size() + 1, nullptr);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0) {
    // Other threads may hold locks, so only system calls are safe here.
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::ignore = nice(kNiceness);
    if (getppid() == parent && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0) {
      execv(arguments[0], arguments.data());
    }
    _exit(kExitNotStarted);
  }
  return child;
}

/// Passes on the child's lines until it closes its output.
ProgramOutcome follow(pid_t child, int output, const ProgramRun& run) {
  ProgramOutcome outcome;
  Clock::time_point deadline;
  std::string pending;
  while (true) {
    if (!outcome.stopped && run.should_stop()) {
      outcome.stopped = true;
      deadline = Clock::now() + kTimeToTidyUp;
      kill(child, SIGTERM);
    } else if (outcome.stopped && Clock::now() > deadline) {
      kill(-child, SIGKILL);
    }
    if (pollfd readable{.fd = output, .events = POLLIN}; poll(&readable, 1, kPollMs) <= 0) {
      continue;
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = read(output, bytes.data(), bytes.size());
    if (count <= 0) {
      return outcome;
    }
    pending.append(bytes.data(), count);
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

ProgramOutcome run_program(const ProgramRun& run) {
  const auto not_started = [](int error) {
    return ProgramOutcome{.exit_code = kExitNotStarted,
                          .message = fmt::format("No process could be started: {}.",
                                                 std::generic_category().message(error))};
  };
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return not_started(errno);
  }
  const pid_t child = start(run.command, ends[1]);
  const int error = errno;
  close(ends[1]);
  ProgramOutcome outcome = child < 0 ? not_started(error) : follow(child, ends[0], run);
  close(ends[0]);
  if (int status = 0; child > 0 && waitpid(child, &status, 0) == child) {
    outcome.exit_code =
        WIFEXITED(status) ? WEXITSTATUS(status) : kExitSignalBase + WTERMSIG(status);
  }
  if (outcome.message.empty()) {
    outcome.message = fmt::format("The work ended with status {}.", outcome.exit_code);
  }
  return outcome;
}

}  // namespace kinfant::review
