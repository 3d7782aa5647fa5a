#include "batch/probe_files.h"

#include <fmt/format.h>

#include <sstream>

#include "batch/child_processes.h"
#include "batch/job.h"

namespace kinfant::batch {
namespace {

// Seconds of one laptop core for each second of a recording at 30 frames a second.
constexpr double kCpuToTrack = 0.5;
constexpr double kCpuToMeasure = 0.0012;
// The length that the protocol asks for, where a file's own is not known.
constexpr double kUsualDurationS = 180;

}  // namespace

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
