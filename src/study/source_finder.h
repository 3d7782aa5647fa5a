#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "cohort/cohort_sheet.h"
#include "study/content_hashes.h"
#include "study/study_state.h"

namespace kinfant::study {

struct RecordingSource {
  std::filesystem::path path;
  formats::DateMask mask;  // Knows the dates of its row.
};

/// Finds recordings' files through the sheet, since a study keeps no path that may hold a date.
class SourceFinder {
 public:
  explicit SourceFinder(std::filesystem::path study) : study_(std::move(study)) {}

  /// Nothing unless the sheet still leads to a file with the row's content, or it was uploaded.
  [[nodiscard]] std::optional<RecordingSource> find(const StudyState& state, std::size_t row);

 private:
  void read_sheet_if_changed();
  [[nodiscard]] bool holds(const std::filesystem::path& path, const std::string& sha256);

  std::filesystem::path study_;
  std::string stamp_;                                   // Of the sheet that `rows_` come from.
  std::multimap<std::string, cohort::CohortRow> rows_;  // By `masked_file`.
  KnownHashes hashes_;
};

}  // namespace kinfant::study
