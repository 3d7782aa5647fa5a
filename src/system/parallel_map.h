#pragma once

#include <deque>
#include <future>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/progress.h"
#include "system/worker_pool.h"

namespace kinfant::system {

/// The results of `task(0)` to `task(count - 1)`, in that order whatever the number of threads.
/// Progress is told from the calling thread. If tasks throw, it throws what the first of them did.
template <typename Task>
[[nodiscard]] auto parallel_map(int count, int threads, std::string_view task_name,
                                const Progress& progress, const Task& task) {
  using Result = std::invoke_result_t<Task, int>;
  WorkerPool pool(threads);
  std::deque<std::future<Result>> running;
  std::vector<Result> results;
  for (int next = 0; std::ssize(results) < count;) {
    report_progress(progress, task_name, results.size(), count);
    // All wait in the pool, so that a long task holds up no other. A single thread runs each as it
    // is submitted, and must tell of progress between them.
    for (; next < count && (threads > 1 || running.empty()); ++next) {
      running.push_back(pool.submit([&task, next] { return task(next); }));
    }
    results.push_back(running.front().get());
    running.pop_front();
  }
  return results;
}

}  // namespace kinfant::system
