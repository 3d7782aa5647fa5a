#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace kinfant {
namespace fs = std::filesystem;

Process::Process(std::vector<std::string> command) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) {
    argv.push_back(word.data());
  }
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams_.write("out", "").c_str(),
                                   O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams_.write("err", "").c_str(),
                                   O_WRONLY, 0);
  const int error = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::runtime_error("Cannot start " + command[0]);
  }
}

Process::~Process() {
  if (id_ != 0) {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
}

void Process::send(int signal) const {
  if (id_ != 0) {
    kill(id_, signal);
  }
}

std::string Process::err() const { return read_text(streams_ / "err"); }

Outcome Process::wait() {
  int status = 0;
  waitpid(id_, &status, 0);
  id_ = 0;
  return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .out = read_text(streams_ / "out"),
          .err = err()};
}

Outcome run(std::vector<std::string> command) { return Process(std::move(command)).wait(); }

fs::path kinfant_program() {
  return fs::canonical("/proc/self/exe").parent_path().parent_path() / "bin" / "kinfant";
}

Outcome run_kinfant(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), kinfant_program());
  return run(std::move(arguments));
}

void run_ffmpeg(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-y", "-loglevel", "error"});
  const Outcome outcome = run(std::move(arguments));
  if (outcome.exit_code != 0) {
    throw std::runtime_error("ffmpeg failed: " + outcome.err);
  }
}

}  // namespace kinfant
