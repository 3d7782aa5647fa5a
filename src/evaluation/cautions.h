#pragma once

#include <string>
#include <vector>

#include "evaluation/evaluation.h"

namespace kinfant::evaluation {

/// `Evaluation::cautions`, from its classes, predictors and comparisons.
[[nodiscard]] std::vector<std::string> cautions_of(const Evaluation& evaluation);

}  // namespace kinfant::evaluation
