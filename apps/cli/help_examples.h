#pragma once

#include <CLI/CLI.hpp>

namespace kinfant::cli {

/// Ends the help of `app`, and of every command that it has by now, with an example.
void add_help_examples(CLI::App& app);

}  // namespace kinfant::cli
