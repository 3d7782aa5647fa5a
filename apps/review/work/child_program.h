#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kinfant::review {

struct ProgramOutcome {
  int exit_code = 0;     // 128 plus the signal's number if a signal ended it.
  bool stopped = false;  // Whether `should_stop` asked for that.
  std::string message;   // The last line that was no JSON object, or how it ended.
};

struct ProgramRun {
  std::vector<std::string> command;  // The program's path and its arguments. No shell sees them.
  /// Gets each line of the output that starts a JSON object.
  std::function<void(const std::string& line)> on_report;
  std::function<bool()> should_stop;  // Asked a few times a second.
};

/// Runs a program to its end. It never outlives this process, even if that is killed.
[[nodiscard]] ProgramOutcome run_program(const ProgramRun& run);

}  // namespace kinfant::review
