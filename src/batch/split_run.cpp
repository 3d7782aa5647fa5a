#include <fmt/ranges.h>

#include <ranges>

#include "batch/batch.h"
#include "batch/configurer.h"
#include "batch/job_file.h"
#include "batch/run_jobs.h"
#include "cohort/private_folder.h"
#include "core/error.h"
#include "formats/text.h"
#include "study/one_revision.h"
#include "study/publish.h"
#include "study/saved_batch.h"
#include "study/study_lock.h"

namespace kinfant::batch {
namespace fs = std::filesystem;
namespace {

BatchJob planned_job(const fs::path& study, const std::string& name) {
  std::optional<BatchJob> job = read_job_file(study, name);
  if (!job) {
    throw input_error("{}: has no job '{}'. Give one that the last --plan printed, before --merge.",
                      study.string(), formats::excerpt(name));
  }
  return std::move(*job);
}

/// Nothing until the job is done.
std::optional<analysis::StoredResult> result_of(const BatchJob& job) {
  const fs::path& folder = job.row.recording.folder;
  return study::read_folder_state(folder) == job.state ? analysis::read_stored_result(folder)
                                                       : std::nullopt;
}

/// Throws InputError unless this machine would make the very result that was planned.
BatchJob configured(const BatchJob& planned, const StudyRun& run, const Progress& progress) {
  Configurer configurer(
      options_of(study::read_saved_batch(run.study).value_or(study::SavedBatch()), run),
      Downloads::kNever, progress);
  const std::optional<analysis::StoredResult> kept =
      planned.row.input.empty() ? analysis::read_stored_result(planned.poses_folder) : std::nullopt;
  BatchJob job = kept ? configurer.configure_for_poses(planned, *kept, planned.state.tracking_key)
                      : configurer.configure(planned, "");
  if (!configurer.weights_problem().empty()) {
    throw input_error("{}", configurer.weights_problem());
  }
  if (job.row.fails()) {
    throw input_error("{} The plan could read it.", job.row.problems.front().message);
  }
  if (job.state != planned.state) {
    throw input_error(
        "{}: the job {} was planned with another pose network, input or version of Kinfant. Use "
        "the same here, or run batch with --plan again.",
        run.study.string(), job.entry.key);
  }
  return job;
}

}  // namespace

BatchSummary run_planned_job(const StudyRun& run, const std::string& name,
                             const BatchListener& listener) {
  std::ignore = planned_job(run.study, name);  // No lock is left in a folder that has no such job.
  const study::StudyLock lock(run.study, name);
  const BatchJob planned = planned_job(run.study, name);
  std::optional<analysis::StoredResult> result = result_of(planned);
  if (!result) {
    write_job_failure(run.study, name, "");
    study::remove_partial_files(planned.row.recording.folder);
    run_jobs({.jobs = {configured(planned, run, listener.progress)}}, run.threads, listener,
             [&](const BatchJob& job) {
               result = job.result;
               write_job_failure(run.study, name, result ? "" : failure_of(job, run.study));
             });
  }
  return summary_of({result});
}

BatchSummary merge_batch(const fs::path& study, const BatchListener& listener) {
  const study::StudyLock lock = study::lock_study(study);
  study::StudyFile file = study::read_study_file(study);
  if (!file.finished && !fs::exists(cohort::jobs_folder(study))) {
    throw input_error("{}: has no jobs to merge. Run batch with --plan first.", study.string());
  }
  study::CohortResults table = study::read_results(std::move(file));
  std::vector<std::string> missing;
  for (std::size_t row = 0; row < table.entries.size(); ++row) {
    if (!table.entries[row].review_stamp.empty()) {
      continue;
    }
    const std::string name = table.entries[row].key;
    const std::optional<BatchJob> job = read_job_file(study, name);
    std::optional<analysis::StoredResult> result = job ? result_of(*job) : std::nullopt;
    std::string failure = result ? "" : read_job_failure(study, name);
    if (!job || (!result && failure.empty())) {
      missing.push_back(name);
      continue;
    }
    table.entries[row].review_stamp = job->entry.review_stamp;
    table.cohort.recordings[row].folder = job->row.recording.folder;
    table = result ? study::with_result(std::move(table), row, std::move(*result))
                   : study::with_failure(std::move(table), row, std::move(failure));
  }
  if (!missing.empty()) {
    constexpr std::size_t kMostListed = 5;
    throw input_error(
        "{}: jobs that have not run to their end: {}, such as {}. Run them, or run batch with "
        "--plan again to list all that is left.",
        study.string(), missing.size(), fmt::join(missing | std::views::take(kMostListed), ", "));
  }
  table = study::with_one_revision(std::move(table), listener.on_failure);
  const BatchSummary summary = summary_of(table.results);
  study::publish(study, std::move(table), /*finished=*/true);
  fs::remove_all(cohort::jobs_folder(study));
  return summary;
}

}  // namespace kinfant::batch
