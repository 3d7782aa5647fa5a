#pragma once

#include <span>

#include "core/progress.h"
#include "tracking/dpm/training/part_examples.h"
#include "tracking/dpm/training/training_options.h"

namespace kinfant::tracking {

/// The regressions for `refine_joints`, learned from the labels with random errors added.
[[nodiscard]] std::vector<float> train_refinement(std::span<const PartExample> infants,
                                                  const PartTrainingOptions& options,
                                                  const Progress& progress);

}  // namespace kinfant::tracking
