#pragma once

#include <CLI/CLI.hpp>

#include "analysis/analyze_file.h"

namespace kinfant::cli {

/// Declares --age. `age_days` must live as long as `command`.
void add_age_option(CLI::App& command, std::optional<int>& age_days, const std::string& help);

/// Declares --start and --end. `overrides` must live as long as `command`.
void add_trim_options(CLI::App& command, Overrides& overrides);

/// Declares how a recording is analysed. `options` must live as long as `command`.
void add_analyze_options(CLI::App& command, analysis::AnalyzeFileOptions& options);

/// Those of them that say how a recording is tracked or read.
void add_loading_options(CLI::App& command, analysis::AnalyzeFileOptions& options);

}  // namespace kinfant::cli
