#pragma once

#include <set>
#include <vector>

#include "core/progress.h"
#include "tracking/dpm/part_model.h"
#include "tracking/dpm/training/part_examples.h"
#include "tracking/dpm/training/training_options.h"

namespace kinfant::tracking {

struct PartTrainingResult {
  PartModel model;
  double cost = 0;                // The C that it was trained with.
  std::vector<CostTrial> trials;  // Empty unless C was chosen by cross-validation.
};

/// Needs a background. Throws InputError if the labels do not suffice, or Interrupted.
[[nodiscard]] PartTrainingResult train_part_model(PartExamples examples,
                                                  PartTrainingOptions options,
                                                  const Progress& progress);

/// What a fold of the cross-validation learns from: no infant and no background of these groups.
[[nodiscard]] PartExamples without_groups(PartExamples examples, const std::set<int>& groups);

}  // namespace kinfant::tracking
