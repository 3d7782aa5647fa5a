#include "batch/rerun_notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "batch/job.h"
#include "core/version.h"
#include "core/words.h"

namespace kinfant::batch {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMostRerunsListed = 100;

/// The result that the study has for the job's file, which may lie under an earlier id.
std::optional<analysis::StoredResult> earlier_result(
    const BatchJob& job, const std::map<std::string, fs::path>& by_content) {
  const auto held = by_content.find(job.state.input_sha256);
  if (job.earlier || held == by_content.end()) {
    return analysis::read_stored_result(job.row.recording.folder);
  }
  std::optional<analysis::StoredResult> result = analysis::read_stored_result(held->second);
  return result && result->is_of_earlier_tracker() ? result : std::nullopt;
}

/// The start of the note that lists the job; empty if there is nothing to say of it.
std::string heading_for(const BatchJob& job, const std::optional<analysis::StoredResult>& earlier,
                        bool has_weights) {
  if (!earlier) {
    return {};
  }
  if (job.row.fails()) {
    return earlier->is_of_earlier_tracker()
               ? fmt::format(
                     "Not tracked again, for an error, so their poses of revision {} of the "
                     "tracker stay in their folders and in no table",
                     earlier->tracker.revision)
               : "";
  }
  if (!job.tracks_a_video()) {
    return job.work == Work::kMeasure && earlier->analysis_revision < kAnalysisRevision
               ? "To measure again, since an earlier Kinfant measured them in another way"
               : "";
  }
  if (earlier->input_sha256 != job.state.input_sha256) {
    return "To track again, since their files have changed";
  }
  if (earlier->is_of_earlier_tracker()) {
    return fmt::format(
        "To track again, since their poses are of revision {} of the tracker, this Kinfant has "
        "revision {}, and a study never mixes them (each folder keeps the earlier poses in {}/)",
        earlier->tracker.revision, kTrackerRevision, earlier_poses_name(earlier->tracker.revision));
  }
  // Without the weights' hash, every key differs.
  return has_weights ? "To track again, since their options or the tracker's weights have changed"
                     : "";
}

std::vector<std::string> notes_on_models(const std::vector<BatchJob>& jobs) {
  const auto configured =
      std::ranges::find_if(jobs, [](const BatchJob& job) { return !job.options.models.empty(); });
  if (configured == jobs.end()) {
    return {};
  }
  std::vector<std::string> notes;
  for (int number = 1; const auto& model : configured->options.models) {
    const int learned = model->card().tracker.revision;
    std::string cause = model->why_outdated();
    if (cause.empty() && learned != 0 && learned != kTrackerRevision &&
        std::ranges::any_of(jobs, &BatchJob::tracks_a_video)) {
      cause = fmt::format(
          "It learned from revision {} of the tracker, so it withholds the score of every video "
          "that is tracked now. The table's note says what to run.",
          learned);
    }
    if (!cause.empty()) {
      notes.push_back(fmt::format("Model {}: {}", number, cause));
    }
    ++number;
  }
  return notes;
}

}  // namespace

std::vector<std::string> rerun_notes(const BatchPlan& plan,
                                     const std::vector<study::RecordingFolder>& existing) {
  std::map<std::string, fs::path> by_content;
  for (const study::RecordingFolder& folder : existing) {
    by_content[folder.state.input_sha256] = folder.path;
  }
  by_content.erase("");
  std::map<std::string, std::vector<std::string>> listed;
  for (const BatchJob& job : plan.jobs) {
    if (!job.result) {
      listed[heading_for(job, earlier_result(job, by_content), plan.weights_problem.empty())]
          .push_back(job.row.recording.id);
    }
  }
  listed.erase("");
  std::vector<std::string> notes;
  notes.reserve(listed.size());
  for (const auto& [heading, ids] : listed) {
    notes.push_back(fmt::format("{}: {} ({}).", heading,
                                count_in_words(std::ssize(ids), "recording"),
                                list_some(ids, kMostRerunsListed)));
  }
  std::ranges::move(notes_on_models(plan.jobs), std::back_inserter(notes));
  return notes;
}

}  // namespace kinfant::batch
