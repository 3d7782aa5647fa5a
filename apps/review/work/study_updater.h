#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "review/editing/review_study.h"
#include "review/work/child_program.h"

namespace kinfant::review {

struct UpdateState {
  int revision = 0;                       // Rises whenever the list of recordings may have changed.
  std::map<std::string, double> running;  // From 0 to 1, by the recording's key.
  std::string problem;                    // Why the last run of `batch` could not do its work.
};

/// Keeps a study up to date, by running `kinfant batch` on it as a child process. What waits is in
/// the study and not here, so it is taken up again at the next start. Any thread may call it.
class StudyUpdater {
 public:
  /// `kinfant` is the program and its shared options. The study must outlive this.
  StudyUpdater(const ReviewStudy& study, std::vector<std::string> kinfant);

  /// To be called after every change of the study or its ratings.
  void changed();

  /// Analyses a recording again, even if it failed before.
  void retry(const std::string& key);

  /// Makes a change that needs the study to itself. A run of ours is stopped, and goes on after it.
  void interrupt_for(const std::function<void()>& change);

  [[nodiscard]] UpdateState state() const;

 private:
  void work(const std::stop_token& stop);
  [[nodiscard]] ProgramOutcome run_batch(const std::string& key, const std::stop_token& stop);
  void on_report(const std::string& line);

  const ReviewStudy& study_;
  std::vector<std::string> kinfant_;
  std::mutex turn_;                     // Held by a run, or by a change that interrupts the runs.
  std::atomic<int> interruptions_ = 0;  // How many such changes wait for it.
  mutable std::mutex mutex_;            // For the rest.
  std::condition_variable_any woken_;
  bool changed_ = true;
  std::deque<std::string> retries_;
  UpdateState state_;
  std::jthread worker_;  // Last, so that it ends before the rest is destroyed.
};

}  // namespace kinfant::review
