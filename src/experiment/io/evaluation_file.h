#pragma once

#include <string>
#include <string_view>

#include "evaluation/evaluation.h"

namespace kinfant::experiment {

inline constexpr std::string_view kEvaluationFileName = "evaluation.json";

/// Rises when a key changes its meaning.
inline constexpr int kEvaluationFormat = 1;

/// What is undefined is null.
[[nodiscard]] std::string to_evaluation_json(const evaluation::Results& evaluation);

}  // namespace kinfant::experiment
