#pragma once

#include "pipeline/batch/plan.h"

namespace kinfant {

struct ProbedPlan {
  BatchPlan plan;    // A job whose file cannot be used has a problem that says why.
  double cpu_s = 0;  // What the others are expected to take.
};

/// Opens, each in a child process, the files that the plan would track or read.
[[nodiscard]] ProbedPlan probe_files(BatchPlan plan, int threads, const Progress& progress);

}  // namespace kinfant
