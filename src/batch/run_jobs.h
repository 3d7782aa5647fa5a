#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "batch/plan.h"
#include "study/study_tables.h"

// Doing a plan's work, in a study that is locked.

namespace kinfant::batch {

/// Makes each folder its row's. One that holds another infant's recording, or poses that another
/// row has no file for, is kept beside it.
[[nodiscard]] BatchPlan claim_folders(BatchPlan plan);

/// Runs each job that has work in a child process, and hands it to `on_end` with its result or its
/// problem. It leaves `listener.on_ended` to the caller.
void run_jobs(BatchPlan plan, int threads, const BatchListener& listener,
              const std::function<void(const BatchJob&)>& on_end);

/// The same, with each job's row put in the table, and study.json kept up with it.
[[nodiscard]] study::CohortResults run_for_table(BatchPlan plan, study::CohortResults table,
                                                 const std::filesystem::path& study, int threads,
                                                 const BatchListener& listener);

/// Why the job has no result, as a study may keep it.
[[nodiscard]] std::string failure_of(const BatchJob& job, const std::filesystem::path& study);

/// The table with the job's row as it stands.
[[nodiscard]] study::CohortResults with_job(study::CohortResults table, const BatchJob& job,
                                            const std::filesystem::path& study);

/// A missing result counts as failed.
[[nodiscard]] BatchSummary summary_of(
    const std::vector<std::optional<analysis::StoredResult>>& results);

struct ProbedPlan {
  BatchPlan plan;    // A job whose file cannot be used has a problem that says why.
  double cpu_s = 0;  // What the others are expected to take.
  std::vector<int> tracker_revisions;  // Of the poses that each job will have; 0 for none.
};

/// Opens, each in a child process, the files that the plan would track or read.
[[nodiscard]] ProbedPlan probe_files(BatchPlan plan, int threads, const Progress& progress);

}  // namespace kinfant::batch
