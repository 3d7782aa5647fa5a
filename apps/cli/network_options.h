#pragma once

#include <CLI/CLI.hpp>

#include "loading/load_network.h"

namespace kinfant::cli {

inline constexpr const char* kTrackingGroup = "Tracking a video";

/// Declares --pose-model, --pose-family and --device. `options` must live as long as `command`.
void add_network_options(CLI::App& command, NetworkOptions& options);

}  // namespace kinfant::cli
