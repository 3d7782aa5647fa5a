#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/progress.h"

namespace kinfant::batch {

struct ChildOutcome {
  bool succeeded = false;
  std::string text;  // What the task returned, or else why it failed.
};

struct ChildTasks {
  std::string name;             // For the progress.
  std::vector<double> weights;  // For each task, its work relative to the others'.
  int max_running = 1;
  /// A child that computes for this long without reporting progress is stuck, and is ended. Time
  /// spent waiting, as for a slow disk or a sleeping laptop, does not count.
  int max_silent_cpu_s = 300;
  /// Runs in the child, and reports how far it has come.
  std::function<std::string(int index, const Progress& progress)> run;
  /// Runs in the parent, as each task ends.
  std::function<void(int index, const ChildOutcome& outcome)> on_end;
  /// Runs in the parent before each report of progress, with each running task's share. May be
  /// empty.
  std::function<void(const std::map<int, double>& shares)> on_running;
};

/// Runs each task in a forked process of its own, so that an exception, a crash or the system's
/// killing it fails that task alone. No child outlives this call or this process, even if the
/// process is killed. Throws Interrupted.
///
/// The children start no program: that spares each the loading of the libraries, and lets them
/// take any options as they are.
void run_in_children(const ChildTasks& tasks, const Progress& progress);

}  // namespace kinfant::batch
