#pragma once

#include <vector>

#include "pipeline/evaluate.h"
#include "pipeline/evaluate_columns.h"

// The account of an evaluation that a report of it, such as one that follows TRIPOD+AI, has to
// give.

namespace kinfant {

/// Of the recordings in `examples` that are tested, and of those that it left out.
[[nodiscard]] RecordingFlow recording_flow(const ExampleSet& examples, const Folds& folds);

/// The data, the outcome, the predictors and how they were trained and tested.
[[nodiscard]] std::vector<MethodFact> design_facts(const EvaluateRequest& request,
                                                   const ExampleSet& examples, const Folds& folds,
                                                   const std::vector<ColumnPredictor>& columns,
                                                   const Evaluation& evaluation);

/// How figures and intervals follow from predictions, and the software.
[[nodiscard]] std::vector<MethodFact> statistics_facts(const Evaluation& evaluation);

/// A sentence, with a space before it, that gives each method's thresholds. It may be empty.
[[nodiscard]] std::string describe_thresholds_used(const Evaluation& evaluation);

}  // namespace kinfant
