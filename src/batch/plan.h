#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/stored_result.h"
#include "batch/batch.h"
#include "ratings/recording_keys.h"
#include "study/content_hashes.h"
#include "study/recording_folders.h"
#include "study/review_input.h"

namespace kinfant::batch {

enum class Work { kNone, kMeasure, kTrack };

/// What is to be done for one row.
struct BatchJob {
  cohort::CohortRow row;     // As review has corrected it. Without an input if it keeps its poses.
  cohort::StudyEntry entry;  // With the stamp that it will have once the work is done.
  std::optional<RecordingView> view;  // From review, in the place of the sheet's and the command's.
  bool uploaded = false;
  std::vector<Finding> marked;
  std::vector<TrackCorrection> corrections;  // As `ratings::TrackEdit` has them.
  std::vector<std::string> infant_contents;  // The hashes of all its infant's files.
  std::size_t table_row = 0;
  std::string shown_name;
  Work work = Work::kNone;  // Also for a row that fails before any work.
  bool is_video = false;
  analysis::AnalyzeFileOptions options;
  study::FolderState state;                      // As it will be once the work is done.
  std::optional<study::FolderState> earlier;     // That of the row's folder now.
  std::filesystem::path poses_folder;            // Where the poses for kMeasure are.
  std::optional<analysis::StoredResult> result;  // Only if it is current.

  [[nodiscard]] bool tracks_a_video() const { return is_video && work == Work::kTrack; }
};

struct BatchPlan {
  std::vector<std::string> columns;
  std::string file_column;
  std::vector<BatchJob> jobs;             // One for each row that is not withdrawn.
  std::vector<cohort::Problem> problems;  // Those of no job.
  std::vector<std::string> notes;
  study::KnownHashes hashes;  // Of the jobs' inputs.
  study::ListedContents contents;
  std::string weights_problem;  // Why the pose network cannot be had, if any job wants it.
  std::vector<ratings::RegisteredRecording>
      to_register;  // Those that are new, or listed otherwise now.
};

enum class Downloads { kAllowed, kNever };

/// Compares the sheet and what was entered in review with the study, and changes neither. Throws
/// InputError for bad options.
[[nodiscard]] BatchPlan make_plan(cohort::CohortSheet sheet, const BatchRequest& request,
                                  Downloads downloads, const Progress& progress);

/// The jobs, not yet configured, with their infants' files: those of the jobs, and all that the
/// study has ever listed.
[[nodiscard]] std::vector<BatchJob> with_infant_contents(std::vector<BatchJob> jobs,
                                                         const study::StudyReview& review);

/// Gives each configured job the least work that makes its folder current.
[[nodiscard]] std::vector<BatchJob> decide_work(
    std::vector<BatchJob> jobs, const std::vector<study::RecordingFolder>& existing);

[[nodiscard]] BatchOutlook outlook_of(const BatchPlan& plan);

/// The job, not yet configured, with what review says in the place of what was listed.
[[nodiscard]] BatchJob job_for(cohort::CohortRow row, cohort::StudyEntry entry,
                               const study::ReviewInput& review);

}  // namespace kinfant::batch
