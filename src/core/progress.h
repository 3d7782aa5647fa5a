#pragma once

#include <functional>
#include <string_view>

namespace kinfant {

/// Told how far a long task has come. `total` is 0 where it is unknown. May be empty.
using Progress = std::function<void(std::string_view task, double done, double total)>;

/// Tells `progress`, if there is one. Throws Interrupted once the user has asked to stop, so
/// that every long loop which reports its progress can be stopped.
void report_progress(const Progress& progress, std::string_view task, double done, double total);

}  // namespace kinfant
