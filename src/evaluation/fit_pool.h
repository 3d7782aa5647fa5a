#pragma once

#include <algorithm>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "methods/method.h"
#include "system/parallel_map.h"

// Running several fits at once, within a bound on memory and under one bar of progress.

namespace kinfant::evaluation {

/// How many fits of `method` to `examples` have room in memory at once. At least 1.
[[nodiscard]] int concurrent_fits(const methods::Learner& method,
                                  std::span<const methods::Example> examples);

/// Tells `whole` of any task that it is told of as the share `from` to `to` of the task `name`.
[[nodiscard]] Progress progress_between(const Progress& whole, std::string name, double from,
                                        double to);

/// Adds up the progress of equal tasks of one task, which may run on different threads.
class SummedProgress {
 public:
  SummedProgress(Progress whole, std::string name, int part_count);

  /// For as long as this object lives. `whole` is told by one thread at a time.
  [[nodiscard]] Progress of_task(int task);

 private:
  Progress whole_;
  std::string name_;
  std::mutex mutex_;
  std::vector<double> shares_;
  double sum_ = 0;
};

/// How many of `count` fits run at once, if there is room for `room`.
[[nodiscard]] inline int fits_at_once(int count, int room, int threads) {
  return std::max(std::min({count, room, threads}), 1);
}

/// The results of `task(0, own)` to `task(count - 1, own)`, of which `at_once` run together. `own`
/// are `options` with that fit's share of the threads and of the progress.
template <typename Task>
[[nodiscard]] auto map_fits(int count, int at_once, const std::string& task_name,
                            const methods::FitOptions& options, const Task& task) {
  SummedProgress progress(options.progress, task_name, count);
  const auto fit = [&](int first, int end, int together) {
    return system::parallel_map(end - first, together, "", {}, [&](int i) {
      methods::FitOptions own = options;
      own.threads = options.threads / together;
      own.progress = progress.of_task(first + i);
      report_progress(own.progress, "", 0, 1);
      auto result = task(first + i, own);
      report_progress(own.progress, "", 1, 1);
      return result;
    });
  };
  // Those left over, like the fifth fold on two cores, share all the threads.
  const int left_over = count % at_once;
  auto results = fit(0, count - left_over, at_once);
  std::ranges::move(fit(count - left_over, count, std::max(left_over, 1)),
                    std::back_inserter(results));
  return results;
}

}  // namespace kinfant::evaluation
