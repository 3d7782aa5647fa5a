#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <type_traits>
#include <vector>

#include "system/cores.h"

namespace kinfant::system {

/// Throws InputError unless a caller's option `threads` is at least 1.
void require_threads(int threads);

/// Runs tasks on a fixed number of threads. A task must not wait for another.
class WorkerPool {
 public:
  enum class Turn { kLast, kFirst };  // Among the tasks that wait.

  /// With 1 thread it starts none: each task runs in the caller, when it is submitted.
  explicit WorkerPool(int threads)
      : WorkerPool(ThreadShares{.working = threads > 1 ? threads : 0}) {}

  /// For a caller that reads a video meanwhile.
  explicit WorkerPool(ThreadShares shares);

  /// Waits for the running tasks and drops those that have not started.
  ~WorkerPool();

  /// The future gives the task's result, or throws what the task threw.
  template <typename Task>
  [[nodiscard]] std::future<std::invoke_result_t<Task>> submit(Task task, Turn turn = Turn::kLast) {
    using Packaged = std::packaged_task<std::invoke_result_t<Task>()>;
    auto packaged = std::make_shared<Packaged>(std::move(task));
    auto future = packaged->get_future();
    enqueue([packaged] { (*packaged)(); }, turn);
    return future;
  }

  /// The results of `task(0)` to `task(count - 1)`. It returns or throws only when all have ended.
  template <typename Task>
  [[nodiscard]] std::vector<std::invoke_result_t<Task, int>> map(int count, const Task& task) {
    using Result = std::invoke_result_t<Task, int>;
    std::vector<std::future<Result>> futures;
    futures.reserve(count);
    for (int i = 0; i < count; ++i) {
      futures.push_back(submit([&task, i] { return task(i); }));
    }
    for (const std::future<Result>& future : futures) {
      future.wait();
    }
    std::vector<Result> results;
    results.reserve(count);
    for (std::future<Result>& future : futures) {
      results.push_back(future.get());
    }
    return results;
  }

 private:
  void enqueue(std::function<void()> task, Turn turn);
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> queue_;
  bool closing_ = false;
  std::vector<std::jthread> threads_;  // Last, so that they end before the rest is destroyed.
};

}  // namespace kinfant::system
