#pragma once

#include "core/progress.h"
#include "tracking/dpm/part_model.h"
#include "tracking/dpm/training/part_examples.h"
#include "tracking/dpm/training/training_options.h"

namespace kinfant::tracking {

/// The tree and its thresholds, at the options' own C: a model that still lacks its refinement.
/// Throws InputError if the labels do not suffice.
[[nodiscard]] PartModel train_tree(const PartExamples& examples, const PartTrainingOptions& options,
                                   const Progress& progress);

}  // namespace kinfant::tracking
