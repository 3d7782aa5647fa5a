#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/analyze.h"
#include "study/cohort_sheet.h"

namespace kinfant {

/// How one recording is to be analysed.
struct RecordingOptions {
  AnalyzeOptions options;
  /// The same as text, by the option's name without its dashes. A rerun compares these, so an
  /// option that is new to `analyze` needs no code here.
  std::map<std::string, std::vector<std::string>> settings;
};

struct BatchRequest {
  std::filesystem::path sheet;  // Or a folder of recordings.
  std::filesystem::path study;
  CohortSheetOptions sheet_options;
  std::optional<int> age_days;  // For the rows that give none.
  /// The command's options, with a row's own in their place. Throws InputError for a bad value.
  std::function<RecordingOptions(const std::vector<RowOption>&)> options_for;
  int threads = 1;
};

/// What the sheet's rows come to, before any work.
struct BatchOutlook {
  int recordings = 0;  // Without the withdrawn.
  int infants = 0;
  int up_to_date = 0;
  int to_track = 0;    // Videos to track and pose files to read.
  int to_measure = 0;  // From the poses that the study has.
  int failing = 0;
  std::vector<Problem> problems;  // Those of no one row first, then by row.
  std::vector<std::string> notes;
};

struct DryRunSummary {
  BatchOutlook outlook;
  double estimated_s = 0;
};

/// Checks the sheet and opens every file that a run would work on. It writes and downloads nothing.
/// Throws InputError only if the sheet cannot be read at all or the study's folder is not one.
[[nodiscard]] DryRunSummary dry_run(const BatchRequest& request, const Progress& progress);

struct BatchListener {
  Progress progress;
  std::function<void(const BatchOutlook&)> on_start;
  std::function<void(const Problem&)> on_failure;  // Of a recording, while it is analysed.
};

struct BatchSummary {
  int ok = 0;
  int not_assessable = 0;
  int failed = 0;
  int in_sample = 0;  // Recordings that were given to a model that learned from them.
};

/// Brings the study up to date with the sheet, analysing each recording in a child process.
///
/// A bad row or file fails alone. It throws InputError, with the study as it was, for a problem of
/// the whole sheet or run. However it ends, the next run resumes. The process must have no other
/// thread of ours, as it forks.
BatchSummary batch(const BatchRequest& request, const BatchListener& listener);

}  // namespace kinfant
