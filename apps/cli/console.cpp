#include "cli/console.h"

#include <unistd.h>
#include <cstdint>  // The header below needs it and does not include it.

#include <indicators/progress_bar.hpp>

#include <algorithm>
#include <cctype>
#include <iostream>
#include <sstream>

namespace kinfant::cli {
namespace {

using namespace std::chrono_literals;

std::string describe_progress(double done, double total, std::chrono::duration<double> elapsed) {
  if (total <= 0 || done <= 0) {
    return "working";
  }
  const double share = std::min(done / total, 1.0);
  const int left_s = static_cast<int>(elapsed.count() * (1 - share) / share);
  return fmt::format("{:.0f}%, {}:{:02} left", 100 * share, left_s / 60, left_s % 60);
}

}  // namespace

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return text;
}

void print_line(const std::string& line) { std::cout << line << '\n' << std::flush; }

Console::Console() = default;

Console::~Console() { end_bar(); }

void Console::error(std::string_view message) { print(fmt::format("kinfant: {}", message)); }

Progress Console::progress() {
  if (quiet_) {
    return {};
  }
  return [this](std::string_view task, double done, double total) { show(task, done, total); };
}

void Console::print(std::string_view message) {
  end_bar();
  std::istringstream lines(fmt::format("{}\n", message));
  for (std::string line; std::getline(lines, line);) {
    std::cerr << printable(line) + '\n';
  }
}

void Console::show(std::string_view task, double done, double total) {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  const Clock::time_point now = Clock::now();
  if (task != task_) {
    end_bar();
    task_ = task;
    started_ = now;
    shown_ = now;
    if (!terminal) {
      print(task);
    }
  }
  if (now - shown_ < (terminal ? 200ms : 10s)) {
    return;
  }
  shown_ = now;
  const std::string state = describe_progress(done, total, now - started_);
  if (!terminal) {
    print(fmt::format("{}: {}", task, state));
    return;
  }
  namespace option = indicators::option;
  if (!bar_) {
    bar_ = std::make_unique<indicators::ProgressBar>(
        option::BarWidth(24), option::PrefixText(task_ + " "), option::Stream(std::cerr));
  }
  bar_->set_option(option::PostfixText(state));
  // At 100 the bar would end its line.
  bar_->set_progress(total > 0 ? std::min(100 * done / total, 99.0) : 0);
}

void Console::end_bar() {
  if (bar_) {
    bar_.reset();
    std::cerr << "\r\033[K";
  }
}

}  // namespace kinfant::cli
