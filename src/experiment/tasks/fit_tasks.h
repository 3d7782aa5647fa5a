#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "evaluation/cross_validation.h"
#include "evaluation/window_folds.h"
#include "experiment/tasks/task_cache.h"

// The tasks that fit one method. The recordings need their stamps.

namespace kinfant::experiment {

/// Rounds of a permutation test, from `first` up to `end`.
struct ShuffleRun {
  int first = 0;
  int end = 0;
};

[[nodiscard]] std::vector<ShuffleRun> shuffle_runs(int permutations);

/// `fold` is a place in `Folds::folds`, whose own names are the user's text.
[[nodiscard]] std::string fold_task_name(std::string_view method, int fold);
[[nodiscard]] std::string shuffles_task_name(std::string_view method, ShuffleRun run);
[[nodiscard]] std::string windows_task_name(std::string_view method);

struct FoldExtraOptions {
  bool map = false;       // Whether to map what a network has learned.
  int noise_infants = 0;  // How many infants at most are tested again with noise on their joints.
};

/// Each method gives its result from the cache, or else works it out and keeps it.
class FitTasks {
 public:
  /// What `plan` and `work` refer to must outlive this.
  FitTasks(evaluation::FoldPlan plan, const FoldExtraOptions& extras, TaskWork work);

  /// One fold alone. There is nothing to do if the method can use none of its recordings.
  void test_one_fold(int fold) const;

  [[nodiscard]] evaluation::MethodPredictions cross_validate() const;

  /// The AUC of each round.
  [[nodiscard]] std::vector<double> shuffle(std::span<const ShuffleRun> runs) const;

  [[nodiscard]] std::optional<evaluation::WindowLeak> test_windows() const;

 private:
  /// `compute` is given `options` with a place for its checkpoints.
  template <typename Compute>
  auto stored(const std::string& name, const std::string& more_facts, methods::FitOptions options,
              const Compute& compute) const;

  [[nodiscard]] evaluation::FoldOutcome outcome_of(int split, const methods::FitOptions& options,
                                                   int at_once) const;

  evaluation::FoldPlan plan_;
  TaskWork work_;
  evaluation::FoldExtras extras_;
  std::string plan_key_;
};

}  // namespace kinfant::experiment
