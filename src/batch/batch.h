#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/analyze_file.h"
#include "cohort/cohort_sheet.h"
#include "study/saved_batch.h"

namespace kinfant::batch {

/// How one recording is to be analysed.
struct RecordingOptions {
  analysis::AnalyzeFileOptions options;
  /// The same as text. A rerun compares these, so an option that is new to `analyze` needs no code
  /// here.
  study::OptionValues settings;
};

/// Gives the command's options, with a row's own in their place. Throws InputError for a bad value.
using OptionsForRow = std::function<RecordingOptions(const std::vector<cohort::RowOption>&)>;

struct BatchRequest {
  std::filesystem::path sheet;  // Or a folder of recordings.
  std::filesystem::path study;
  cohort::CohortSheetOptions sheet_options;
  std::optional<int> age_days;  // For the rows that give none.
  OptionsForRow options_for;
  int threads = 1;
};

/// A run that has only a study, and takes its options from the last `batch` with a sheet.
struct StudyRun {
  std::filesystem::path study;
  std::function<OptionsForRow(const study::OptionValues&)> parse_options;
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
  std::vector<cohort::Problem> problems;  // Those of no one row first, then by row.
  std::vector<std::string> notes;
};

struct DryRunSummary {
  BatchOutlook outlook;
  double estimated_s = 0;
};

/// Checks the sheet and opens every file that a run would work on. It writes and downloads nothing.
/// Throws InputError only if the sheet cannot be read at all or the study's folder is not one.
[[nodiscard]] DryRunSummary dry_run(const BatchRequest& given, const Progress& progress);

struct BatchListener {
  Progress progress;
  std::function<void(const BatchOutlook&)> on_start;
  std::function<void(const cohort::Problem&)> on_failure;  // Of a recording, while it is analysed.
  /// How far each recording that is being analysed has come, from 0 to 1, by its key. May be empty.
  std::function<void(const std::map<std::string, double>&)> on_running;
  /// Told a recording's key once study.json has its new status. May be empty.
  std::function<void(const std::string&)> on_ended;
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
BatchSummary batch(const BatchRequest& given, const BatchListener& listener);

// The same in three steps, for a cluster. Each can be killed and repeated. They throw as `batch`.

/// Does all that `batch` does before it analyses, and returns the names of the jobs that are left.
[[nodiscard]] std::vector<std::string> plan_batch(const BatchRequest& given,
                                                  const BatchListener& listener);

/// Analyses one recording, unless that is done. Any other jobs may run meanwhile, on any machine.
BatchSummary run_planned_job(const StudyRun& run, const std::string& name,
                             const BatchListener& listener);

/// Writes the tables. Throws InputError, naming them, while any jobs have not run to their end.
BatchSummary merge_batch(const std::filesystem::path& study, const BatchListener& listener);

}  // namespace kinfant::batch
