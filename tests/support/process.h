#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "support/files.h"

namespace kinfant {

struct Outcome {
  int exit_code = 0;  // 128 plus the signal's number if a signal ended the process.
  std::string out;
  std::string err;
};

/// A running program, found on the PATH and started without a shell. To set its environment or
/// its limits, start it through `env` or `prlimit`.
class Process {
 public:
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  void send(int signal) const;

  /// What it has written to standard error so far.
  [[nodiscard]] std::string err() const;

  Outcome wait();

 private:
  TempFolder streams_;
  pid_t id_ = 0;
};

Outcome run(std::vector<std::string> command);

/// The program of the build that the test belongs to.
std::filesystem::path kinfant_program();

Outcome run_kinfant(std::vector<std::string> arguments);

/// Runs ffmpeg quietly, to make a test's input. Throws if it fails.
void run_ffmpeg(std::vector<std::string> arguments);

}  // namespace kinfant
