#pragma once

#include <filesystem>
#include <string>

namespace kinfant::review {

/// Opens an address in the user's browser.
///
/// Any user of the machine can read a command line, so the browser is given a page that only this
/// user can read, and that leads to the address. The page goes with this object.
class BrowserLaunch {
 public:
  explicit BrowserLaunch(const std::string& address);
  BrowserLaunch(const BrowserLaunch&) = delete;
  BrowserLaunch& operator=(const BrowserLaunch&) = delete;
  ~BrowserLaunch();

  /// Whether the desktop's opener could be started.
  [[nodiscard]] bool started() const { return started_; }

 private:
  std::filesystem::path folder_;
  bool started_ = false;
};

}  // namespace kinfant::review
