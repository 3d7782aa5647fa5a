#include "batch/child_processes.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <list>
#include <memory>
#include <numeric>

#include "core/error.h"
#include "core/interrupt.h"

namespace kinfant::batch {
namespace {

constexpr int kProgressPeriodMs = 200;

using Task = std::function<std::string(const Progress&)>;
using Share = std::atomic<double>;

[[noreturn]] void fail_to_start() {
  throw input_error("A process could not be started: {}. Try again with fewer --threads.",
                    std::generic_category().message(errno));
}

ChildOutcome attempt(const Task& task, const Progress& progress) {
  try {
    return {.succeeded = true, .text = task(progress)};
  } catch (const InputError& error) {
    return {.text = error.what()};
  } catch (const std::filesystem::filesystem_error& error) {
    return {.text = fmt::format("{}: {}.", error.path1().string(), error.code().message())};
  } catch (const Interrupted&) {
    return {.text = "The analysis was stopped from outside. Run batch again."};
  } catch (const std::bad_alloc&) {
    return {.text = "The analysis ran out of memory. Try again with fewer --threads."};
  } catch (const std::exception& error) {
    return {.text = fmt::format("Internal error, please report it: {}", error.what())};
  }
}

/// SIGPROF ends the process unless this is called again within that much processor time.
void restart_watchdog(int cpu_s) {
  const itimerval timer{.it_value = {.tv_sec = cpu_s}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

/// It must never return or unwind into the parent's code, hence `noexcept` and `_exit`.
[[noreturn]] void run_as_child(const Task& task, int max_silent_cpu_s, pid_t parent, int pipe,
                               Share& share) noexcept {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
    _exit(EXIT_FAILURE);
  }
  restart_watchdog(max_silent_cpu_s);
  const ChildOutcome outcome = attempt(task, [&](std::string_view, double done, double total) {
    restart_watchdog(max_silent_cpu_s);
    if (total > 0) {
      share = std::clamp(done / total, share.load(), 1.0);
    }
  });
  const bool told =
      write(pipe, outcome.text.data(), outcome.text.size()) == std::ssize(outcome.text);
  _exit(outcome.succeeded && told ? EXIT_SUCCESS : EXIT_FAILURE);
}

std::string describe_end(int status) {
  if (!WIFSIGNALED(status)) {
    return fmt::format("The analysis ended with status {} and gave no reason.",
                       WEXITSTATUS(status));
  }
  if (WTERMSIG(status) == SIGPROF) {
    return "The analysis was stuck and was ended. The file may be damaged: copy or export it "
           "again.";
  }
  if (WTERMSIG(status) == SIGKILL) {
    return "The analysis was killed (signal 9), as happens when memory runs out. Run batch again, "
           "with fewer --threads if it recurs.";
  }
  return fmt::format("The analysis crashed (signal {}: {}). Please report it.", WTERMSIG(status),
                     strsignal(WTERMSIG(status)));  // NOLINT(concurrency-mt-unsafe)
}

/// A number that the child writes and the parent reads.
std::shared_ptr<Share> make_shared_share() {
  void* memory =
      mmap(nullptr, sizeof(Share), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    fail_to_start();
  }
  return {new (memory) Share(0), [](Share* share) { munmap(share, sizeof(Share)); }};
}

class Child {
 public:
  Child(int index, int max_silent_cpu_s, const Task& task)
      : index_(index), share_(make_shared_share()) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      fail_to_start();
    }
    const pid_t parent = getpid();
    id_ = fork();
    if (id_ == 0) {
      run_as_child(task, max_silent_cpu_s, parent, ends[1], *share_);
    }
    close(ends[1]);
    pipe_ = ends[0];
    if (id_ < 0) {
      close(pipe_);
      fail_to_start();
    }
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ > 0) {
      kill(id_, SIGKILL);
      waitpid(id_, nullptr, 0);
    }
    close(pipe_);
  }

  [[nodiscard]] int index() const { return index_; }
  [[nodiscard]] int pipe() const { return pipe_; }
  [[nodiscard]] double share() const { return *share_; }

  /// Waits for the end, which is near once the pipe can be read.
  ChildOutcome finish() {
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(pipe_, buffer.data(), buffer.size())) > 0;) {
      text.append(buffer.data(), count);
    }
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS) {
      return {.succeeded = true, .text = std::move(text)};
    }
    return {.text = text.empty() || WIFSIGNALED(status) ? describe_end(status) : text};
  }

 private:
  int index_;
  std::shared_ptr<Share> share_;
  pid_t id_ = 0;
  int pipe_ = -1;
};

/// A child that is ending, or none if none ends soon.
std::list<Child>::iterator wait_for_one(std::list<Child>& running) {
  std::vector<pollfd> pipes;
  pipes.reserve(running.size());
  for (const Child& child : running) {
    pipes.push_back({.fd = child.pipe(), .events = POLLIN});
  }
  poll(pipes.data(), pipes.size(), kProgressPeriodMs);
  const auto ready = std::ranges::find_if(pipes, [](pollfd pipe) { return pipe.revents != 0; });
  return std::next(running.begin(), ready - pipes.begin());
}

}  // namespace

void run_in_children(const ChildTasks& tasks, const Progress& progress) {
  // If whoever started us ignores this signal, the children's statuses are thrown away.
  std::signal(SIGCHLD, SIG_DFL);
  const double total = std::accumulate(tasks.weights.begin(), tasks.weights.end(), 0.0);
  double ended = 0;
  std::list<Child> running;
  for (int next = 0; next < std::ssize(tasks.weights) || !running.empty();) {
    double done = ended;
    std::map<int, double> shares;
    for (const Child& child : running) {
      shares[child.index()] = child.share();
      done += child.share() * tasks.weights[child.index()];
    }
    if (tasks.on_running) {
      tasks.on_running(shares);
    }
    report_progress(progress, tasks.name, done, total);
    for (; next < std::ssize(tasks.weights) && std::ssize(running) < tasks.max_running; ++next) {
      running.emplace_back(next, tasks.max_silent_cpu_s,
                           [&](const Progress& own) { return tasks.run(next, own); });
    }
    if (const auto child = wait_for_one(running); child != running.end()) {
      const ChildOutcome outcome = child->finish();
      throw_if_interrupted();  // Ctrl-C reaches the children too, and is not their failure.
      tasks.on_end(child->index(), outcome);
      ended += tasks.weights[child->index()];
      running.erase(child);
    }
  }
}

}  // namespace kinfant::batch
