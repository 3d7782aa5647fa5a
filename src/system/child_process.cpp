#include "system/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <tuple>
#include <utility>

namespace kinfant::system {
namespace {

/// It must never return or unwind into the parent's code, hence `noexcept` and `_exit`.
[[noreturn]] void run_as_child(const std::function<int(int)>& body, pid_t parent,
                               int pipe) noexcept {
  const bool tied = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
  _exit(tied ? body(pipe) : EXIT_FAILURE);
}

std::vector<char*> arguments_of(std::vector<std::string>& command) {
  std::vector<char*> arguments(command.size() + 1, nullptr);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  return arguments;
}

/// Returns only if the program could not be started.
void become(const std::vector<char*>& arguments, int output) {
  if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0) {
    execvp(arguments[0], arguments.data());
  }
}

}  // namespace

ChildProcess::ChildProcess(const std::function<int(int)>& body) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    run_as_child(body, parent, ends[1]);
  }
  const int error = errno;
  close(ends[1]);
  pipe_ = ends[0];
  if (id_ < 0) {
    close(pipe_);
    throw std::system_error(error, std::generic_category());
  }
}

ChildProcess::~ChildProcess() {
  if (id_ > 0) {
    kill(id_, SIGKILL);
    wait();
  }
  close(pipe_);
}

std::string ChildProcess::read_some() const {
  std::array<char, 4096> bytes{};
  return {bytes.data(),
          static_cast<std::size_t>(std::max<ssize_t>(read(pipe_, bytes.data(), bytes.size()), 0))};
}

ProcessEnd ChildProcess::wait() {
  constexpr int kSignalBase = 128;
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return WIFSIGNALED(status) ? ProcessEnd{kSignalBase + WTERMSIG(status), WTERMSIG(status)}
                             : ProcessEnd{WEXITSTATUS(status)};
}

std::size_t ChildProcess::first_readable(const std::vector<const ChildProcess*>& children) {
  constexpr int kPatienceMs = 200;
  std::vector<pollfd> pipes;
  pipes.reserve(children.size());
  for (const ChildProcess* child : children) {
    pipes.push_back({.fd = child->pipe_, .events = POLLIN});
  }
  poll(pipes.data(), pipes.size(), kPatienceMs);
  return std::ranges::find_if(pipes, [](pollfd pipe) { return pipe.revents != 0; }) - pipes.begin();
}

ChildProcess start_in_background(std::vector<std::string> command) {
  constexpr int kNiceness = 5;
  return ChildProcess([arguments = arguments_of(command)](int pipe) {
    setpgid(0, 0);
    std::ignore = nice(kNiceness);
    become(arguments, pipe);
    return kExitNotStarted;
  });
}

bool start_detached(std::vector<std::string> command) try {
  // A grandchild is tied to nobody. Starting the program closes its pipe, with nothing written.
  const ChildProcess child([arguments = arguments_of(command)](int pipe) {
    const pid_t grandchild = fork();
    if (grandchild > 0) {
      return EXIT_SUCCESS;
    }
    const int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (grandchild == 0 && setsid() >= 0 && dup2(nowhere, STDIN_FILENO) >= 0) {
      become(arguments, nowhere);
    }
    std::ignore = write(pipe, "!", 1);
    return kExitNotStarted;
  });
  return child.read_some().empty();
} catch (const std::system_error&) {
  return false;
}

}  // namespace kinfant::system
