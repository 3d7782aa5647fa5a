#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

namespace kinfant {

/// Told how far a long task has come. `total` is 0 where it is unknown. May be empty.
using Progress = std::function<void(std::string_view task, double done, double total)>;

/// Lets the caller watch and stop one long call. It has no effect on any other.
struct Control {
  /// Once a stop is requested, from any thread, the call soon throws Interrupted.
  std::stop_token stop;
  /// Never called by two threads at once. What it throws ends the call.
  Progress progress;
};

/// Where a pose network or a neural screening method runs.
enum class Device { kCpu, kCuda };

}  // namespace kinfant
