#include "batch/child_processes.h"

#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <list>
#include <memory>
#include <numeric>
#include <system_error>

#include "core/error.h"
#include "core/interrupt.h"
#include "system/child_process.h"

namespace kinfant::batch {
namespace {

using Task = std::function<std::string(const Progress&)>;
using Share = std::atomic<double>;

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

/// Runs in the child, and returns its exit status.
int run_task(const Task& task, int max_silent_cpu_s, int pipe, Share& share) {
  restart_watchdog(max_silent_cpu_s);
  const ChildOutcome outcome = attempt(task, [&](std::string_view, double done, double total) {
    restart_watchdog(max_silent_cpu_s);
    if (total > 0) {
      share = std::clamp(done / total, share.load(), 1.0);
    }
  });
  const bool told =
      write(pipe, outcome.text.data(), outcome.text.size()) == std::ssize(outcome.text);
  return outcome.succeeded && told ? EXIT_SUCCESS : EXIT_FAILURE;
}

std::string describe_end(system::ProcessEnd end) {
  if (end.signal == 0) {
    return fmt::format("The analysis ended with status {} and gave no reason.", end.status);
  }
  if (end.signal == SIGPROF) {
    return "The analysis was stuck and was ended. The file may be damaged: copy or export it "
           "again.";
  }
  if (end.signal == SIGKILL) {
    return "The analysis was killed (signal 9), as happens when memory runs out. Run batch again, "
           "with fewer --threads if it recurs.";
  }
  return fmt::format("The analysis crashed (signal {}: {}). Please report it.", end.signal,
                     strsignal(end.signal));  // NOLINT(concurrency-mt-unsafe)
}

/// A number that the child writes and the parent reads.
std::shared_ptr<Share> make_shared_share() {
  void* memory =
      mmap(nullptr, sizeof(Share), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category());
  }
  return {new (memory) Share(0), [](Share* share) { munmap(share, sizeof(Share)); }};
}

struct Child {
  Child(int task_index, int max_silent_cpu_s, const Task& task) try
      : index(task_index),
        share(make_shared_share()),
        process([&](int pipe) { return run_task(task, max_silent_cpu_s, pipe, *share); }) {
  } catch (const std::system_error& error) {
    throw input_error("A process could not be started: {}. Try again with fewer --threads.",
                      error.code().message());
  }

  int index;
  std::shared_ptr<Share> share;
  system::ChildProcess process;
};

/// Waits for the end, which is near once the child has written.
ChildOutcome outcome_of(system::ChildProcess& process) {
  std::string text;
  for (std::string more; !(more = process.read_some()).empty();) {
    text += more;
  }
  const system::ProcessEnd end = process.wait();
  if (end.status == EXIT_SUCCESS) {
    return {.succeeded = true, .text = std::move(text)};
  }
  return {.text = text.empty() || end.signal != 0 ? describe_end(end) : text};
}

/// A child that is ending, or none if none ends soon.
std::list<Child>::iterator wait_for_one(std::list<Child>& running) {
  std::vector<const system::ChildProcess*> processes(running.size());
  std::ranges::transform(running, processes.begin(), [](Child& child) { return &child.process; });
  return std::next(running.begin(), system::ChildProcess::first_readable(processes));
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
      shares[child.index] = *child.share;
      done += *child.share * tasks.weights[child.index];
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
      const ChildOutcome outcome = outcome_of(child->process);
      throw_if_interrupted();  // Ctrl-C reaches the children too, and is not their failure.
      tasks.on_end(child->index, outcome);
      ended += tasks.weights[child->index];
      running.erase(child);
    }
  }
}

}  // namespace kinfant::batch
