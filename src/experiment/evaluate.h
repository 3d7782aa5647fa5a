#pragma once

#include <map>
#include <string>

#include "evaluation/evaluation.h"
#include "kinfant/evaluate.h"

namespace kinfant {

struct Evaluation::Details {
  evaluation::Results figures;
  std::string folds_csv;
};

}  // namespace kinfant

namespace kinfant::experiment {

inline constexpr int kMaxPermutations = 100'000;

/// Those that are defined, by their keys.
[[nodiscard]] std::map<std::string, CardFigure> figures_by_key(const evaluation::Metrics& metrics);

/// The features that `evaluate` works with, from `cache` as far as it has them.
[[nodiscard]] methods::ExampleSet load_features(const Study& study, const EvaluateOptions& options,
                                                const Progress& progress);

}  // namespace kinfant::experiment
