#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace kinfant::system {

struct ProcessEnd {
  int status = 0;  // With which it exited; or 128 plus the signal's number, as shells have it.
  int signal = 0;  // That ended it, if any did.
};

/// A forked process that writes to its parent through a pipe. It outlives neither this object nor
/// the thread that made it, even if that is killed.
class ChildProcess {
 public:
  /// `body` runs in the child, with the pipe's descriptor, and returns the exit status. If the
  /// parent has other threads, which may hold locks, it may make only system calls. Throws
  /// std::system_error if no process can be started.
  explicit ChildProcess(const std::function<int(int pipe)>& body);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] pid_t id() const { return id_; }

  /// Waits for more of what the child writes. Empty once it has closed the pipe.
  [[nodiscard]] std::string read_some() const;

  /// Waits for the child's end, once.
  ProcessEnd wait();

  /// The index of a child that has written or has closed its pipe; or their count, if none does so
  /// within 0.2 s.
  [[nodiscard]] static std::size_t first_readable(const std::vector<const ChildProcess*>& children);

 private:
  pid_t id_ = 0;
  int pipe_ = -1;
};

/// The status of a program that could not be started.
inline constexpr int kExitNotStarted = 127;

// A `command` is a program and its arguments, which no shell sees. A program whose name has no
// slash is sought in PATH.

/// Runs a program at a lower priority, with both of its outputs going to the pipe. It leads a
/// process group, so that Ctrl-C reaches it only through its parent. Throws std::system_error.
[[nodiscard]] ChildProcess start_in_background(std::vector<std::string> command);

/// Runs a program that outlives this process, in a session of its own and without input or output.
/// Returns whether it started.
[[nodiscard]] bool start_detached(std::vector<std::string> command);

}  // namespace kinfant::system
