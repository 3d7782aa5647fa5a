#pragma once

#include <string>
#include <vector>

#include "evaluation/evaluation.h"

namespace kinfant::evaluation {

/// `Results::cautions`, from its classes, predictors and comparisons.
[[nodiscard]] std::vector<std::string> cautions_of(const Results& evaluation);

}  // namespace kinfant::evaluation
