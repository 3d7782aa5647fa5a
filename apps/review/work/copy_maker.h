#pragma once

#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace kinfant::review {

struct CopyState {
  double share = 0;     // From 0 to 1.
  std::string problem;  // Why no copy could be made.
};

/// Makes playable copies one after another, each in a child process, so that no video is decoded
/// in the server's. One that somebody is waiting for goes first. Any thread may call it.
class CopyMaker {
 public:
  /// `kinfant` is the program and its shared options.
  CopyMaker(const std::filesystem::path& study, std::vector<std::string> kinfant);

  /// For a copy that somebody is waiting for, and asks after every second or so. A problem is told
  /// once, and the next call tries again.
  [[nodiscard]] CopyState await(const std::string& key);

  /// For one that may be wanted soon.
  void make_ahead(const std::string& key);

  /// Stops making the copy of a recording that was removed.
  void drop(const std::string& key);

 private:
  using Clock = std::chrono::steady_clock;
  struct Job {
    Clock::time_point asked_at;
    double share = 0;
  };

  void work(const std::stop_token& stop);
  [[nodiscard]] std::string most_wanted() const;
  [[nodiscard]] bool should_yield(const std::string& key);

  std::vector<std::string> command_;  // All but the key.
  std::mutex mutex_;
  std::condition_variable_any woken_;
  std::map<std::string, Job> jobs_;
  std::map<std::string, std::string> problems_;
  std::jthread worker_;  // Last, so that it ends before the rest is destroyed.
};

}  // namespace kinfant::review
