#pragma once

#include <CLI/CLI.hpp>

namespace kinfant::cli {

/// Adds --config, which takes options from a TOML file. The command line overrides the file.
///
/// A key above the first section is a shared option or one of the running command's. A section,
/// such as [batch] or [tracker.train], counts only for that command. A key that names no option is
/// an InputError in any section.
void add_config_option(CLI::App& app);

}  // namespace kinfant::cli
