#pragma once

#include <vector>

#include "experiment/plan.h"

// The account of an evaluation that a report of it, such as one that follows TRIPOD+AI, has to
// give.

namespace kinfant::experiment {

/// Of the recordings in `examples` that are tested, and of those that it left out.
[[nodiscard]] evaluation::RecordingFlow recording_flow(const methods::ExampleSet& examples,
                                                       const evaluation::Folds& folds);

/// The data, the outcome, the predictors and how they were trained and tested.
[[nodiscard]] std::vector<evaluation::MethodFact> design_facts(
    const Plan& plan, const methods::ExampleSet& examples, const evaluation::Folds& folds,
    const evaluation::Results& evaluation);

/// How figures and intervals follow from predictions, and the software.
[[nodiscard]] std::vector<evaluation::MethodFact> statistics_facts(
    const evaluation::Results& evaluation);

/// A sentence, with a space before it, that gives each method's thresholds. It may be empty.
[[nodiscard]] std::string describe_thresholds_used(const evaluation::Results& evaluation);

}  // namespace kinfant::experiment
