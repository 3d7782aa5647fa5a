#pragma once

#include <filesystem>
#include <string>

#include "cohort/cohort_sheet.h"
#include "study/review_input.h"

// A row as it was listed, in a sheet or by an upload, and as its study keeps it.

namespace kinfant::study {

/// With an empty value for each of the sheet's `column_count` columns.
[[nodiscard]] cohort::CohortRow row_of_upload(const std::filesystem::path& study,
                                              const ratings::RegisteredRecording& upload,
                                              std::size_t column_count);

/// The row's file as a study may keep it, by which the row is found in its sheet again.
[[nodiscard]] std::string masked_file(const cohort::CohortRow& row);

[[nodiscard]] cohort::StudyEntry entry_of(const cohort::CohortRow& row, std::string key);

/// The row that `entry_of` was given, but for its file's path and its dates.
[[nodiscard]] cohort::CohortRow row_of_entry(const cohort::StudyEntry& entry,
                                             CohortRecording recording);

[[nodiscard]] ratings::RecordingIdentity identity_of(const CohortRecording& recording,
                                                     const std::vector<cohort::RowOption>& options);

/// The name under which the outputs show a row's file.
[[nodiscard]] std::string shown_name(const cohort::CohortRow& row);

/// A message about a row as a study may keep it: without dates, and without the path to its file.
[[nodiscard]] std::string fit_to_store(std::string message, const cohort::CohortRow& row);

}  // namespace kinfant::study
