#include "review/browser_launch.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "system/staged_files.h"

namespace kinfant::review {
namespace {

/// In a session of its own, so that Ctrl-C here does not close the user's browser.
bool open_on_desktop(std::string file) {
  std::string opener = "xdg-open";
  const std::array<char*, 3> arguments = {opener.data(), file.data(), nullptr};
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, opener.c_str(), &streams, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  posix_spawnattr_destroy(&attributes);
  return error == 0;
}

}  // namespace

BrowserLaunch::BrowserLaunch(const std::string& address) {
  std::string folder = std::filesystem::temp_directory_path() / "kinfant-review-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return;
  }
  folder_ = folder;
  system::write_file(folder_ / "open.html",
                     fmt::format(R"(<!doctype html><title>Kinfant</title>)"
                                 R"(<meta http-equiv="refresh" content="0;url={0}">)"
                                 R"(<a href="{0}">Open Kinfant</a>)",
                                 address));
  started_ = open_on_desktop(folder_ / "open.html");
}

BrowserLaunch::~BrowserLaunch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

}  // namespace kinfant::review
