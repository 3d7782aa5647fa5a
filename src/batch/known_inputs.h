#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cohort/cohort_sheet.h"
#include "study/content_hashes.h"
#include "study/review_input.h"

namespace kinfant::batch {

/// What a row says of its recording, beside the infant and the file. Each is empty if not given.
struct ListedVisit {
  std::string date;
  std::string id;
  std::optional<int> age_days;
};

/// Knows a row's file when it is gone, by the row's infant and the file's name as typed. The name
/// alone would not do: a camera's card gives the next infant's video the same one.
class KnownInputs {
 public:
  /// The first two must outlive this. `rows` are all of the sheet's.
  KnownInputs(const std::filesystem::path& study, const study::StudyReview& review,
              const std::vector<cohort::CohortRow>& rows);

  /// The content hash that the row's file had; empty if the study has never read it. Throws
  /// InputError if the row's date, age or id speak for another visit with a file of the same name.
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
  void require_same_visit(const cohort::CohortRow& row, const study::ListedContents& known) const;

  const std::filesystem::path& study_;
  const study::StudyReview& review_;
  study::ListedContents listed_;
  std::multimap<std::string, ListedVisit> visits_;  // Of the sheet's rows, by infant and file.
  std::optional<std::multimap<std::string, TableRow>> table_;  // Read when it is first needed.
};

}  // namespace kinfant::batch
