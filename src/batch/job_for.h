#pragma once

#include "batch/plan.h"
#include "study/review_input.h"

namespace kinfant::batch {

/// The job, not yet configured, with what review says in the place of what was listed.
[[nodiscard]] BatchJob job_for(cohort::CohortRow row, cohort::StudyEntry entry,
                               const study::ReviewInput& review);

}  // namespace kinfant::batch
