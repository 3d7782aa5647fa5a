#pragma once

#include <fmt/format.h>

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "core/progress.h"

namespace indicators {
class ProgressBar;
}

namespace kinfant::cli {

/// With a space for each control character, so that a file's text cannot steer the terminal.
[[nodiscard]] std::string printable(std::string text);

/// Writes to standard output at once, for a program that waits for the line.
void print_line(const std::string& line);

/// The program's messages and progress, on standard error. Each line is made `printable`.
class Console {
 public:
  Console();
  ~Console();

  /// Leaves out notes and progress. Errors are always shown.
  void set_quiet(bool quiet) { quiet_ = quiet; }

  template <typename... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) {
    if (!quiet_) {
      print(fmt::format(format, std::forward<Args>(args)...));
    }
  }

  void error(std::string_view message);

  /// A bar with the time left on a terminal; in a log, a line every few seconds.
  [[nodiscard]] Progress progress();

  /// The status to exit with when the command returns.
  [[nodiscard]] int exit_code() const { return exit_code_; }
  void set_exit_code(int code) { exit_code_ = code; }

 private:
  using Clock = std::chrono::steady_clock;

  void print(std::string_view message);
  void show(std::string_view task, double done, double total);
  void end_bar();

  bool quiet_ = false;
  int exit_code_ = 0;
  std::string task_;
  Clock::time_point started_;
  Clock::time_point shown_;
  std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace kinfant::cli
