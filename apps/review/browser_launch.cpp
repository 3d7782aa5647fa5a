#include "review/browser_launch.h"

#include <fmt/format.h>

#include <cstdlib>

#include "system/child_process.h"
#include "system/staged_files.h"

namespace kinfant::review {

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
  // Detached, so that Ctrl-C here does not close the user's browser.
  started_ = system::start_detached({"xdg-open", folder_ / "open.html"});
}

BrowserLaunch::~BrowserLaunch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

}  // namespace kinfant::review
