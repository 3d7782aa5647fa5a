#include "pipeline/batch/job.h"

#include <boost/algorithm/string/replace.hpp>

#include "cleaning/assess.h"
#include "cleaning/body_track.h"
#include "core/error.h"
#include "kinematics/kinematics.h"
#include "pipeline/batch/earlier_poses.h"
#include "pipeline/batch/job_keys.h"
#include "pipeline/batch/stored_tracking.h"
#include "pipeline/lost_time.h"

namespace kinfant {
namespace {

AnalyzeRequest request_for(const BatchJob& job) {
  return {.input = job.row.input,
          .output = job.row.recording.folder,
          .age_days = job.row.recording.age_days,
          .options = job.options,
          .shown_name = job.shown_name,
          .marked = job.marked};
}

Recording track(const BatchJob& job, const AnalyzeRequest& request, const Progress& progress) {
  if (request.input.empty()) {
    throw InputError("Its stored poses were changed or removed. Analyse it again.");
  }
  Recording recording = load_recording(request, progress);
  if (recording.input_sha256 != job.state.input_sha256) {
    throw InputError("{}: changed while it was being analysed. Run batch again.",
                     request.input.string());
  }
  for (Finding& finding : recording.findings) {
    finding.message = fit_to_store(finding.message, job.row);
  }
  return recording;
}

std::optional<UnmarkedResult> without_marks(const Recording& recording, const BatchJob& job) {
  if (job.marked.empty()) {
    return std::nullopt;
  }
  Assessment assessment = assess(recording.raw, {.min_usable_s = job.options.min_usable_s,
                                                 .earlier_findings = recording.findings,
                                                 .picture_size = picture_size_of(recording)});
  UnmarkedResult result{assessment.assessable, assessment.usable_s, std::move(assessment.findings)};
  if (result.assessable) {
    result.active_stretches = measure_movement(to_body_track(assessment.trusted)).active_stretches;
  } else {
    result.cause = deciding_cause(
        {result.findings, assessment.usable, recording.raw.duration_s(), job.options.min_usable_s});
  }
  return result;
}

}  // namespace

void run_job(const BatchJob& job, int threads, const Progress& progress) {
  AnalyzeRequest request = request_for(job);
  request.options.tracker.threads = threads;
  std::optional<Recording> recording;
  if (job.work == Work::kMeasure) {
    recording = read_stored_tracking(job.poses_folder, job.state.tracking_key);
  }
  if (recording) {
    request.input = job.poses_folder / kPosesFileName;  // Which is then not written again.
  } else {
    recording = track(job, request, progress);
  }
  keep_earlier_poses(request.output, *recording);
  RecordingFolder unfinished = {request.output, job.state};
  unfinished.state.analysis_key.clear();
  write_folder_state(unfinished);
  // At no moment is there a result with marks, and nothing for a blind rater in its place.
  const std::optional<UnmarkedResult> unmarked = without_marks(*recording, job);
  if (unmarked) {
    write_unmarked_result(request.output, *unmarked);
  }
  analyze(*recording, request, progress);
  write_stored_tracking(request.output, *recording, job.state.tracking_key);
  if (!unmarked) {
    std::filesystem::remove(request.output / kUnmarkedFileName);
  }
  write_folder_state({request.output, job.state});
}

ProbedRecording probe_job(const BatchJob& job) {
  if (!job.is_video) {
    const Recording recording = load_recording(request_for(job), {});
    return {recording.raw.duration_s(), recording.tracker.revision};
  }
  const Overrules& trim = job.options.overrules;
  const double duration_s = check_video_timing(job.row.input, trim, job.options.poses.fps);
  return {std::max(std::min(duration_s, trim.kept().end_s) - trim.kept().start_s, 0.0),
          kTrackerRevision};
}

std::string fit_to_store(std::string message, const CohortRow& row) {
  if (row.input.has_parent_path()) {
    boost::replace_all(message, row.input.string(), shown_name(row));
  }
  return row.mask(message, Suspicion::kFileName);
}

}  // namespace kinfant
