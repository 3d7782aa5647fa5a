#pragma once

#include <string>
#include <vector>

#include "experiment/test_study.h"

namespace kinfant::experiment {

/// What must be read with an evaluation of poses from a tuned network. An infant counts as seen if
/// any of its recordings in the study went into that network.
[[nodiscard]] std::vector<std::string> tuning_cautions(const FoldedExamples& loaded);

}  // namespace kinfant::experiment
