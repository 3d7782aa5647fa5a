#pragma once

#include <string>
#include <vector>

#include "batch/plan.h"

namespace kinfant::batch {

/// What to tell before the plan runs: which videos it tracks again and why, which it cannot, what
/// it measures again for a newer analysis, and which models will score none of the new poses.
[[nodiscard]] std::vector<std::string> rerun_notes(
    const BatchPlan& plan, const std::vector<study::RecordingFolder>& existing);

}  // namespace kinfant::batch
