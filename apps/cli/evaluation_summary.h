#pragma once

#include <filesystem>

#include "cli/console.h"
#include "evaluation/evaluation.h"

namespace kinfant::cli {

/// Tells the verdict, then the main figures, the cautions and where the report in `output` is.
void tell_evaluation(const evaluation::Results& evaluation, const std::filesystem::path& output,
                     Console& console);

}  // namespace kinfant::cli
