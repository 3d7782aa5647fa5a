#pragma once

#include <filesystem>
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

// No later Kinfant can make the poses of an earlier revision of the tracker again, and a stored
// model scores no others. So a recording's folder keeps them.

/// Of the folder within a recording's that keeps them, such as "revision-1".
[[nodiscard]] std::string earlier_poses_name(int revision);

/// To be called before `recording` replaces what `folder` holds. It keeps the poses, frame
/// differences and result of an earlier revision, and removes any that are of another file.
void keep_earlier_poses(const std::filesystem::path& folder, const Recording& recording);

}  // namespace kinfant::batch
