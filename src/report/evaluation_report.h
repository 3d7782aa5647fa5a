#pragma once

#include <string>

#include "evaluation/evaluation.h"

namespace kinfant::report {

/// The evaluation as one self-contained HTML page.
[[nodiscard]] std::string evaluation_report(const evaluation::Results& evaluation);

}  // namespace kinfant::report
