#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "cohort/cohort_sheet.h"
#include "study/content_hashes.h"
#include "study/review_input.h"

namespace kinfant::batch {

/// Knows a row's file when it is gone, by the row's infant and the file's name as typed. The name
/// alone would not do: a camera's card gives the next infant's video the same one.
class KnownInputs {
 public:
  /// Both must outlive this.
  KnownInputs(const std::filesystem::path& study, const study::StudyReview& review);

  /// The content hash that the row's file had; empty if the study has never read it.
  [[nodiscard]] std::string content_of(const cohort::CohortRow& row);

  /// What the study knew, and the contents that these rows have now.
  [[nodiscard]] study::ListedContents with(const std::vector<cohort::CohortRow>& rows) const;

 private:
  /// A row of study.json, which is all that version 0.1.0 kept. Its file's name has no dates.
  struct TableRow {
    int number = 0;
    std::optional<int> age_days;
    std::string content;
  };

  [[nodiscard]] std::multimap<std::string, TableRow> read_table() const;

  const std::filesystem::path& study_;
  const study::StudyReview& review_;
  study::ListedContents listed_;
  std::optional<std::multimap<std::string, TableRow>> table_;  // Read when it is first needed.
};

}  // namespace kinfant::batch
