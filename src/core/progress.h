#pragma once

#include <string_view>

#include "kinfant/control.h"

namespace kinfant {

/// Tells `progress`, if there is one. Throws Interrupted once the user has asked to stop, so
/// that every long loop which reports its progress can be stopped.
void report_progress(const Progress& progress, std::string_view task, double done, double total);

}  // namespace kinfant
