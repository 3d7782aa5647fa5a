#pragma once

#include <CLI/CLI.hpp>

#include "batch/batch.h"

namespace kinfant::cli {

/// Parses a row's cells as the options of the same names, over those that `command` was `given`.
/// Both must outlive the function.
[[nodiscard]] batch::OptionsForRow row_options(const CLI::App& command,
                                               const analysis::AnalyzeFileOptions& given);

/// The same over the settings of an earlier command. Throws InputError if they no longer parse.
[[nodiscard]] batch::OptionsForRow row_options(const study::OptionValues& settings, bool offline);

}  // namespace kinfant::cli
