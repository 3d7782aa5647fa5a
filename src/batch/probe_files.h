#pragma once

#include "batch/plan.h"

namespace kinfant::batch {

struct ProbedPlan {
  BatchPlan plan;    // A job whose file cannot be used has a problem that says why.
  double cpu_s = 0;  // What the others are expected to take.
  std::vector<int> tracker_revisions;  // Of the poses that each job will have; 0 for none.
};

/// Opens, each in a child process, the files that the plan would track or read.
[[nodiscard]] ProbedPlan probe_files(BatchPlan plan, int threads, const Progress& progress);

}  // namespace kinfant::batch
