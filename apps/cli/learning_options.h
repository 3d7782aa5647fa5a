#pragma once

#include <CLI/CLI.hpp>

#include "evaluation/fold_plan.h"

namespace kinfant::cli {

/// --threshold, --calibrate and --device, for every command that trains. `options` must outlive the
/// parsing.
void add_learning_options(CLI::App& command, evaluation::CrossValidationOptions& options);

}  // namespace kinfant::cli
