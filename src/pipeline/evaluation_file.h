#pragma once

#include <string>
#include <string_view>

#include "evaluation/evaluation.h"

namespace kinfant {

inline constexpr std::string_view kEvaluationFileName = "evaluation.json";

/// Rises when a key changes its meaning.
inline constexpr int kEvaluationFormat = 1;

/// What is undefined is null.
[[nodiscard]] std::string to_evaluation_json(const Evaluation& evaluation);

}  // namespace kinfant
