#pragma once

#include <string>

#include "batch/plan.h"

// What happens in the child process of one recording.

namespace kinfant::batch {

/// Analyses the recording and fills its folder. An earlier result there stays whole until the new
/// one is ready. Throws InputError or Interrupted.
void run_job(const BatchJob& job, int threads, const Progress& progress);

struct ProbedRecording {
  double duration_s = 0;
  int tracker_revision = 0;
};

/// Opens the job's file as a run would. Throws InputError.
[[nodiscard]] ProbedRecording probe_job(const BatchJob& job);

}  // namespace kinfant::batch
