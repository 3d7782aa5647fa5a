#pragma once

#include "core/progress.h"
#include "tracking/dpm/training/part_types.h"
#include "tracking/dpm/training/training_options.h"

namespace kinfant::tracking {

/// The tree with each filter trained alone, on the boxes around the labels of its type against its
/// best matches in the backgrounds.
[[nodiscard]] PartTree train_filters(const TypedTree& typed,
                                     std::span<const PositiveView> positives,
                                     std::span<const NegativeView> negatives,
                                     const PartTrainingOptions& options, const Progress& progress);

}  // namespace kinfant::tracking
