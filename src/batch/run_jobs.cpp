#include "batch/run_jobs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <chrono>
#include <set>
#include <sstream>

#include "batch/child_processes.h"
#include "batch/job.h"
#include "core/interrupt.h"
#include "study/listed_rows.h"
#include "study/publish.h"
#include "system/cores.h"

namespace kinfant::batch {
namespace fs = std::filesystem;
namespace {

BatchJob with_outcome(BatchJob job, const ChildOutcome& outcome, const BatchListener& listener) {
  job.result =
      outcome.succeeded ? analysis::read_stored_result(job.row.recording.folder) : std::nullopt;
  if (!job.result) {
    study::remove_partial_files(job.row.recording.folder);
    cohort::Problem problem{
        .row = job.row.number,
        .message = outcome.succeeded ? "Its result was removed." : outcome.text};
    job.row.problems.push_back(problem);
    if (problem.message.find(job.row.file) == std::string::npos) {
      problem.message = fmt::format("{}: {}", job.row.file, problem.message);
    }
    listener.on_failure(problem);
  }
  return job;
}

// Seconds of one laptop core for each second of a recording at 30 frames a second.
constexpr double kCpuToTrack = 0.5;
constexpr double kCpuToMeasure = 0.0012;
// The length that the protocol asks for, where a file's own is not known.
constexpr double kUsualDurationS = 180;

}  // namespace

BatchPlan claim_folders(BatchPlan plan) {
  std::set<fs::path> only_copies;  // Of poses that no file can give again.
  for (const BatchJob& job : plan.jobs) {
    if (job.row.input.empty()) {
      only_copies.insert(job.poses_folder);
    }
  }
  std::map<fs::path, fs::path> moved;
  for (const BatchJob& job : plan.jobs) {
    if (job.row.fails() || !job.earlier || job.earlier->infant.empty()) {
      continue;
    }
    study::RecordingFolder folder = {job.row.recording.folder, *job.earlier};
    const bool is_needed =
        only_copies.contains(folder.path) && folder.state.tracking_key != job.state.tracking_key;
    if (!is_needed && folder.state.infant == job.state.infant) {
      continue;
    }
    if (!is_needed && folder.state.input_sha256 == job.state.input_sha256) {
      folder.state.infant = job.state.infant;  // The id was corrected.
      study::write_folder_state(folder);
    } else {
      moved[folder.path] = study::set_aside(folder).path;
    }
  }
  for (BatchJob& job : plan.jobs) {
    if (moved.contains(job.poses_folder)) {
      job.poses_folder = moved[job.poses_folder];
    }
  }
  return plan;
}

void run_jobs(BatchPlan plan, int threads, const BatchListener& listener,
              const std::function<void(const BatchJob&)>& on_end) {
  constexpr double kWeightOfTracking = 1000;  // Against that of measuring.
  std::vector<BatchJob*> jobs;
  ChildTasks tasks{.name = "Analysing the recordings", .max_running = threads};
  int videos = 0;
  for (BatchJob& job : plan.jobs) {
    if (job.work != Work::kNone) {
      videos += job.tracks_a_video() ? 1 : 0;
      jobs.push_back(&job);
      tasks.weights.push_back(job.tracks_a_video() ? kWeightOfTracking : 1);
    }
  }
  // With fewer videos than threads, as after one was replaced, each gets several.
  const int threads_each = std::max(threads / std::max(videos, 1), 1);
  tasks.max_running = videos > 0 ? threads / threads_each : threads;
  tasks.run = [&](int index, const Progress& progress) {
    if (threads >= system::available_cores()) {
      system::assume_cores(threads_each);
    }
    run_job(*jobs[index], threads_each, progress);
    return std::string();
  };
  tasks.on_end = [&](int index, const ChildOutcome& outcome) {
    on_end(with_outcome(*jobs[index], outcome, listener));
  };
  if (listener.on_running) {
    tasks.on_running = [&](const std::map<int, double>& shares) {
      std::map<std::string, double> by_key;
      for (const auto& [index, share] : shares) {
        by_key[jobs[index]->entry.key] = share;
      }
      listener.on_running(by_key);
    };
  }
  try {
    run_in_children(tasks, listener.progress);
  } catch (const Interrupted&) {
    for (const BatchJob* job : jobs) {
      study::remove_partial_files(job->row.recording.folder);
    }
    throw;
  }
}

study::CohortResults run_for_table(BatchPlan plan, study::CohortResults table,
                                   const fs::path& study, int threads,
                                   const BatchListener& listener) {
  using Clock = std::chrono::steady_clock;
  // However large the study, writing its file takes no more than a twentieth of the time.
  constexpr int kPausePerWrite = 20;
  std::vector<std::string> ended;
  Clock::time_point next_write;
  const auto catch_up = [&] {
    const Clock::time_point start = Clock::now();
    study::note_progress(study, table);
    next_write = start + kPausePerWrite * (Clock::now() - start);
    if (listener.on_ended) {
      std::ranges::for_each(ended, listener.on_ended);
    }
    ended.clear();
  };
  BatchListener own = listener;
  own.on_running = [&](const std::map<std::string, double>& shares) {
    if (!ended.empty() && Clock::now() >= next_write) {
      catch_up();
    }
    if (listener.on_running) {
      listener.on_running(shares);
    }
  };
  run_jobs(std::move(plan), threads, own, [&](const BatchJob& job) {
    table = with_job(std::move(table), job, study);
    ended.push_back(job.entry.key);
  });
  if (!ended.empty() && listener.on_ended) {
    catch_up();
  }
  return table;
}

std::string failure_of(const BatchJob& job, const fs::path& study) {
  std::vector<std::string> messages;
  for (const cohort::Problem& problem : job.row.problems) {
    if (problem.effect != cohort::Problem::Effect::kWarning) {
      messages.push_back(cohort::describe({.column = problem.column, .message = problem.message}));
    }
  }
  std::string message = messages.empty() ? std::string(study::kNotAnalysedYet)
                                         : fmt::to_string(fmt::join(messages, " "));
  boost::replace_all(message, (study / study::kRecordingsFolderName).string(),
                     study::kRecordingsFolderName);
  return study::fit_to_store(std::move(message), job.row);
}

study::CohortResults with_job(study::CohortResults table, const BatchJob& job,
                              const fs::path& study) {
  const std::size_t row = job.table_row;
  table.cohort.recordings[row] = job.row.recording;
  table.entries[row] = job.entry;
  if (job.result) {
    return study::with_result(std::move(table), row, *job.result);
  }
  table.entries[row].is_video = job.is_video;
  if (!job.row.fails()) {
    table.entries[row].review_stamp.clear();
  }
  return study::with_failure(std::move(table), row, failure_of(job, study));
}

BatchSummary summary_of(const std::vector<std::optional<analysis::StoredResult>>& results) {
  BatchSummary summary;
  for (const std::optional<analysis::StoredResult>& result : results) {
    if (!result) {
      ++summary.failed;
      continue;
    }
    ++(result->assessable ? summary.ok : summary.not_assessable);
    summary.in_sample +=
        std::ranges::any_of(result->predictions, &analysis::StoredPrediction::in_sample);
  }
  return summary;
}

ProbedPlan probe_files(BatchPlan plan, int threads, const Progress& progress) {
  double cpu_s = 0;
  std::vector<BatchJob*> jobs;
  std::vector<int> revisions;
  for (BatchJob& job : plan.jobs) {
    const std::optional<analysis::StoredResult> stored =
        job.work == Work::kMeasure ? analysis::read_stored_result(job.poses_folder) : job.result;
    revisions.push_back(stored ? stored->tracker.revision : 0);
    if (job.work == Work::kTrack) {
      jobs.push_back(&job);
    }
    cpu_s += job.work == Work::kMeasure ? kUsualDurationS * kCpuToMeasure : 0;
  }
  const auto probe = [&jobs](int index, const Progress&) {
    const auto [duration_s, revision] = probe_job(*jobs[index]);
    return fmt::format("{} {}", duration_s, revision);
  };
  const auto take_note = [&](int index, const ChildOutcome& outcome) {
    BatchJob& job = *jobs[index];
    if (!outcome.succeeded) {
      job.work = Work::kNone;
      job.row.problems.push_back(
          {cohort::Problem::Effect::kFailsRow, job.row.number, plan.file_column, outcome.text});
      return;
    }
    double duration_s = 0;
    std::istringstream(outcome.text) >> duration_s >> revisions[&job - plan.jobs.data()];
    cpu_s += (duration_s > 0 ? duration_s : kUsualDurationS) *
             (kCpuToMeasure + (job.is_video ? kCpuToTrack : 0));
  };
  run_in_children({.name = "Opening the files",
                   .weights = std::vector<double>(jobs.size(), 1),
                   .max_running = threads,
                   .run = probe,
                   .on_end = take_note},
                  progress);
  return {std::move(plan), cpu_s, std::move(revisions)};
}

}  // namespace kinfant::batch
