#include "batch/absent_inputs.h"

#include <fmt/format.h>

#include <map>

#include "core/words.h"
#include "study/sheet_contents.h"

namespace kinfant::batch {
namespace {

constexpr std::size_t kMostAbsentListed = 5;

using FoldersByContent = std::multimap<std::string, const study::RecordingFolder*>;

struct StoredPoses {
  BatchJob job;  // Configured to keep them.
  int revision = 0;
  bool is_earlier = false;  // Of a video that this Kinfant would track in another way.
};

/// The latest of those that were made of the job's file with its options. `job` is not configured.
std::optional<StoredPoses> find_stored_poses(const BatchJob& job, const FoldersByContent& folders,
                                             Configurer& configurer) {
  std::optional<StoredPoses> best;
  for (auto [held, end] = folders.equal_range(job.row.recording.input_sha256); held != end;
       ++held) {
    const study::RecordingFolder& folder = *held->second;
    const std::optional<analysis::StoredResult> result = analysis::read_stored_result(folder.path);
    if (!result || result->input_sha256 != held->first ||
        !configurer.asks_for_poses_of(job, folder, *result)) {
      continue;
    }
    const int revision = result->tracker.revision;
    const bool is_own = folder.path == job.row.recording.folder;
    if (!best || revision > best->revision || (revision == best->revision && is_own)) {
      best = StoredPoses{configurer.configure_for_poses(job, *result, folder.state.tracking_key),
                         revision, result->is_of_earlier_tracker()};
    }
  }
  return best;
}

BatchJob with_problem(BatchJob job, const BatchPlan& plan, std::string message) {
  job.row.problems.push_back(
      {.row = job.row.number, .column = plan.file_column, .message = std::move(message)});
  return job;
}

std::string counted(const std::vector<std::string>& ids) {
  return fmt::format("{} ({})", count_in_words(std::ssize(ids), "recording"),
                     list_some(ids, kMostAbsentListed));
}

/// Videos that are gone, and whose poses are of an earlier tracker.
struct Stranded {
  std::map<std::size_t, BatchJob> jobs;  // Configured to keep those poses, by the table's row.
  std::vector<std::string> ids;
  int revision = 0;
};

/// The plan for staying at the stranded videos' revision, if that fails fewer rows than leaving it.
BatchPlan with_earlier_revision(BatchPlan plan, const std::vector<BatchJob>& listed,
                                Stranded stranded, const FoldersByContent& folders,
                                Configurer& configurer) {
  std::map<std::size_t, BatchJob> kept = std::move(stranded.jobs);
  std::vector<std::size_t> newer;
  for (std::size_t row = 0; row < listed.size(); ++row) {
    if (!plan.jobs[row].is_video || plan.jobs[row].row.fails()) {
      continue;
    }
    std::optional<StoredPoses> poses = find_stored_poses(listed[row], folders, configurer);
    if (poses && poses->revision == stranded.revision) {
      kept[row] = std::move(poses->job);
    } else {
      newer.push_back(row);
    }
  }
  if (newer.size() >= stranded.ids.size()) {
    return plan;
  }
  for (auto& [row, job] : kept) {
    plan.jobs[row] = std::move(job);
  }
  const std::string cause = fmt::format(
      "The study stays at revision {} of the tracker, since it never mixes revisions, and the "
      "videos of {} are not there to be tracked again. Put them back, or remove their rows.",
      stranded.revision, counted(stranded.ids));
  for (const std::size_t row : newer) {
    plan.jobs[row] =
        with_problem(std::move(plan.jobs[row]), plan, "needs this Kinfant's tracker. " + cause);
  }
  plan.notes.push_back("No video is tracked, and the stored results stand. " + cause);
  return plan;
}

}  // namespace

BatchPlan configure_jobs(BatchPlan plan, const std::vector<study::RecordingFolder>& existing,
                         Configurer& configurer) {
  FoldersByContent folders;
  for (const study::RecordingFolder& folder : existing) {
    folders.emplace(folder.state.input_sha256, &folder);
  }
  folders.erase("");
  const std::vector<BatchJob> listed = plan.jobs;
  Stranded stranded;
  for (std::size_t row = 0; row < listed.size(); ++row) {
    const BatchJob& job = listed[row];
    const bool is_gone = !job.row.fails() && folders.contains(job.row.recording.input_sha256) &&
                         study::is_absent(job.row.input);
    std::optional<StoredPoses> poses =
        is_gone ? find_stored_poses(job, folders, configurer) : std::nullopt;
    if (poses && !poses->is_earlier) {
      plan.jobs[row] = std::move(poses->job);
      continue;
    }
    plan.jobs[row] = configurer.configure(job, plan.file_column);
    if (poses) {
      stranded.jobs[row] = std::move(poses->job);
      stranded.ids.push_back(job.row.recording.id);
      stranded.revision = std::max(stranded.revision, poses->revision);
    } else if (is_gone) {
      plan.jobs[row] = with_problem(std::move(plan.jobs[row]), plan,
                                    "has stored poses only for other options or weights. Give "
                                    "those again, or put the file back.");
    }
  }
  if (!stranded.ids.empty()) {
    plan = with_earlier_revision(std::move(plan), listed, std::move(stranded), folders, configurer);
  }
  std::vector<std::string> standing;
  for (std::size_t row = 0; row < listed.size(); ++row) {
    const cohort::CohortRow& now = plan.jobs[row].row;
    if (!now.fails() && now.input.empty() && study::is_absent(listed[row].row.input)) {
      standing.push_back(now.recording.id);
    }
  }
  if (!standing.empty()) {
    plan.notes.push_back(
        fmt::format("Their files are not where the sheet says, so their stored results stand: {}.",
                    counted(standing)));
  }
  return plan;
}

}  // namespace kinfant::batch
