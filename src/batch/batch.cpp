#include "batch/batch.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "batch/job_file.h"
#include "batch/run_jobs.h"
#include "cohort/input_search.h"
#include "cohort/private_folder.h"
#include "core/error.h"
#include "core/progress.h"
#include "ratings/recording_register.h"
#include "study/lost_ratings.h"
#include "study/one_revision.h"
#include "study/publish.h"
#include "study/saved_batch.h"
#include "study/study_file.h"
#include "study/study_lock.h"
#include "system/same_file.h"
#include "system/staged_files.h"

namespace kinfant::batch {
namespace fs = std::filesystem;
namespace {

using Effect = cohort::Problem::Effect;

/// A damaged file must not stop the run that writes it anew.
cohort::ColumnChoice saved_choice(const fs::path& study) {
  try {
    return study::read_saved_batch(study).value_or(study::SavedBatch()).sheet_options.shown;
  } catch (const InputError&) {
    return {};
  }
}

/// With the columns that the study was told to show in earlier runs, and those that its tables had
/// before it could be told.
BatchRequest with_remembered_columns(BatchRequest request) {
  const cohort::ColumnChoice saved = saved_choice(request.study);
  cohort::ColumnChoice& choice = request.sheet_options.shown;
  choice.kept_before = saved.kept_before;
  choice.inherited = saved.inherited.value_or(std::vector<std::string>());
  if (!saved.inherited && fs::exists(request.study / kStudyFileName)) {
    choice.inherited = study::read_study_file(request.study).cohort.columns;
  }
  return request;
}

std::vector<fs::path> sheets_of(const BatchRequest& request) {
  std::vector<fs::path> sheets = {request.sheet};
  std::ranges::transform(request.sheet_options.joined, std::back_inserter(sheets),
                         &cohort::JoinedSheet::path);
  return sheets;
}

cohort::CohortSheet read_request(const BatchRequest& request) {
  analysis::check_options(request.options_for({}).options);
  study::require_study_or_room(request.study);
  study::require_no_lost_ratings(request.study);
  for (const fs::path& sheet : sheets_of(request)) {
    if (system::same_file(sheet, request.study / kTableFileName) ||
        system::same_file(sheet, request.study / kWorkbookFileName)) {
      throw input_error("{}: the study's own table would replace this sheet. Keep it elsewhere.",
                        sheet.string());
    }
  }
  return cohort::read_cohort_sheet(request.sheet, request.sheet_options);
}

void throw_if_run_stops(const std::vector<cohort::Problem>& problems, const fs::path& sheet) {
  constexpr std::size_t kMostListed = 5;
  std::vector<std::string> lines;
  for (const cohort::Problem& problem : problems) {
    if (problem.effect == Effect::kStopsRun && lines.size() < kMostListed) {
      lines.push_back(fmt::format("{}: {}", sheet.string(), cohort::describe(problem)));
    }
  }
  if (!lines.empty()) {
    throw input_error("{}\nNothing was analysed. --dry-run lists every problem.",
                      fmt::join(lines, "\n"));
  }
}

std::vector<cohort::Problem> problems_in(const cohort::CohortSheet& sheet) {
  std::vector<cohort::Problem> problems = sheet.problems;
  for (const cohort::CohortRow& row : sheet.rows) {
    std::ranges::copy(row.problems, std::back_inserter(problems));
  }
  return problems;
}

bool tracks_a_video(const BatchPlan& plan) {
  return std::ranges::any_of(plan.jobs, &BatchJob::tracks_a_video);
}

study::CohortResults results_of(const BatchPlan& plan, const fs::path& study) {
  study::CohortResults results{.cohort = {.columns = plan.columns}};
  results.cohort.recordings.resize(plan.jobs.size());
  results.entries.resize(plan.jobs.size());
  results.results.resize(plan.jobs.size());
  for (const BatchJob& job : plan.jobs) {
    results = with_job(std::move(results), job, study);
  }
  return results;
}

/// From here on nothing may pass for current that is not, whenever the run is cut off.
void mark_unfinished(const BatchPlan& plan, const fs::path& study) {
  if (fs::exists(study / kTableFileName)) {
    study::publish(study, results_of(plan, study), /*finished=*/false);
  } else {
    study::note_progress(study, results_of(plan, study));
  }
}

std::vector<cohort::Problem> unlisted_files(const cohort::CohortSheet& sheet,
                                            const BatchRequest& request) {
  std::vector<fs::path> listed;
  for (const cohort::CohortRow& row : sheet.rows) {
    if (row.number > 0 && !row.input.empty()) {
      listed.push_back(row.input);
    }
  }
  const fs::path own = fs::absolute(request.sheet).lexically_normal();
  const std::vector<fs::path> sheets = sheets_of(request);
  std::vector<cohort::Problem> problems;
  for (const fs::path& path : cohort::find_unlisted(listed)) {
    if (std::ranges::none_of(sheets,
                             [&](const fs::path& read) { return system::same_file(path, read); })) {
      problems.push_back(
          {.effect = Effect::kWarning,
           .message = fmt::format("{}: is unlisted, as no row names it.",
                                  path.lexically_relative(own.parent_path()).string())});
    }
  }
  return problems;
}

cohort::CohortSheet read_for_run(const BatchRequest& request) {
  cohort::CohortSheet sheet = read_request(request);
  throw_if_run_stops(problems_in(sheet), request.sheet);
  system::require_writable_folder(request.study);
  return sheet;
}

/// Plans, and readies the study, which must be locked, for the jobs.
BatchPlan begin_run(cohort::CohortSheet sheet, const BatchRequest& request,
                    const BatchListener& listener) {
  BatchPlan plan = make_plan(std::move(sheet), request, Downloads::kAllowed, listener.progress);
  if (!plan.weights_problem.empty()) {
    // A file that only looks like a video must not stop the run.
    plan = probe_files(std::move(plan), request.threads, listener.progress).plan;
    if (tracks_a_video(plan)) {
      throw input_error("{}", plan.weights_problem);
    }
  }
  const BatchOutlook outlook = outlook_of(plan);
  listener.on_start(outlook);
  cohort::make_private_folder(request.study, cohort::private_folder(request.study));
  fs::remove_all(cohort::jobs_folder(request.study));
  ratings::register_recordings(request.study, plan.to_register);
  if (outlook.to_track + outlook.to_measure > 0) {
    mark_unfinished(plan, request.study);
  }
  study::save_batch(request.study,
                    {request.sheet, request.sheet_options, request.options_for({}).settings});
  study::write_known_hashes(request.study, plan.hashes);
  study::write_listed_contents(request.study, plan.contents);
  return claim_folders(std::move(plan));
}

}  // namespace

DryRunSummary dry_run(const BatchRequest& given, const Progress& progress) {
  const BatchRequest request = with_remembered_columns(given);
  cohort::CohortSheet sheet = read_request(request);
  std::ranges::copy(unlisted_files(sheet, request), std::back_inserter(sheet.problems));
  ProbedPlan probed = probe_files(make_plan(std::move(sheet), request, Downloads::kNever, progress),
                                  request.threads, progress);
  if (!probed.plan.weights_problem.empty() && tracks_a_video(probed.plan)) {
    probed.plan.problems.push_back(
        {.effect = Effect::kWarning,
         .message = "The run needs a pose network, which a dry run does not download. " +
                    probed.plan.weights_problem});
  }
  const std::vector<std::string> conflicts = study::revision_conflicts(probed.tracker_revisions);
  for (std::size_t i = 0; i < conflicts.size(); ++i) {
    if (cohort::CohortRow& row = probed.plan.jobs[i].row; !conflicts[i].empty()) {
      row.problems.push_back({.row = row.number, .message = row.file + ": " + conflicts[i]});
    }
  }
  return {.outlook = outlook_of(probed.plan), .estimated_s = probed.cpu_s / request.threads};
}

BatchSummary batch(const BatchRequest& given, const BatchListener& listener) {
  const BatchRequest request = with_remembered_columns(given);
  cohort::CohortSheet sheet = read_for_run(request);
  const study::StudyLock lock(request.study);
  BatchPlan plan = begin_run(std::move(sheet), request, listener);
  study::CohortResults results = results_of(plan, request.study);
  results =
      run_for_table(std::move(plan), std::move(results), request.study, request.threads, listener);
  results = study::with_one_revision(std::move(results), listener.on_failure);
  const BatchSummary summary = summary_of(results.results);
  study::publish(request.study, std::move(results), /*finished=*/true);
  return summary;
}

std::vector<std::string> plan_batch(const BatchRequest& given, const BatchListener& listener) {
  const BatchRequest request = with_remembered_columns(given);
  cohort::CohortSheet sheet = read_for_run(request);
  const study::StudyLock lock(request.study);
  const BatchPlan plan = begin_run(std::move(sheet), request, listener);
  study::note_progress(request.study, results_of(plan, request.study));
  cohort::make_private_folder(request.study, cohort::jobs_folder(request.study));
  std::vector<std::string> names;
  for (const BatchJob& job : plan.jobs) {
    if (job.work != Work::kNone) {
      report_progress(listener.progress, "Writing the jobs", static_cast<double>(job.table_row),
                      static_cast<double>(plan.jobs.size()));
      write_job_file(request.study, job);
      names.push_back(job.entry.key);
    }
  }
  return names;
}

}  // namespace kinfant::batch
