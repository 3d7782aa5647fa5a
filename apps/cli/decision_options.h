#pragma once

#include <CLI/CLI.hpp>

#include "evaluation/decision_rule.h"

namespace kinfant {

/// --threshold and --calibrate, for every command that trains. `options` must outlive the parsing.
void add_decision_options(CLI::App& command, DecisionOptions& options);

}  // namespace kinfant
