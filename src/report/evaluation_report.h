#pragma once

#include <string>

#include "evaluation/evaluation.h"

namespace kinfant {

/// The evaluation as one self-contained HTML page.
[[nodiscard]] std::string evaluation_report(const Evaluation& evaluation);

}  // namespace kinfant
