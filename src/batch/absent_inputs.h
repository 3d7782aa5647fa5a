#pragma once

#include <vector>

#include "batch/configurer.h"
#include "batch/plan.h"

namespace kinfant::batch {

/// The plan with each job configured. One whose file is gone keeps the poses that the study has of
/// it, if they were made with its options, and a note says so.
///
/// Such a video cannot be tracked again for a new revision of the tracker. The study stays at its
/// earlier revision if that keeps more rows in its tables, and the rows that do not fit fail.
[[nodiscard]] BatchPlan configure_jobs(BatchPlan plan,
                                       const std::vector<study::RecordingFolder>& existing,
                                       Configurer& configurer);

}  // namespace kinfant::batch
