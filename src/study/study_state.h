#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "study/review_input.h"
#include "study/study_file.h"

namespace kinfant::study {

/// A study's rows, beside what has been entered in review since they were written.
struct StudyState {
  /// With a row for each upload.
  StudyFile file;
  StudyReview review;

  /// Whether the row has yet to be analysed as review has it now.
  [[nodiscard]] bool waits(std::size_t row) const;

  /// Whether a row waits, or the tables lack the latest ratings.
  [[nodiscard]] bool lags_behind_review() const;

  /// The row's infant as it was listed, before any correction.
  [[nodiscard]] const std::string& listed_infant(std::size_t row) const;

  /// The rows with their infants and ages as review has them now.
  [[nodiscard]] Cohort corrected_cohort() const;

  /// The rows that cannot be rated until they are registered, as in a copy without private/.
  [[nodiscard]] std::vector<ratings::RegisteredRecording> unregistered() const;

  /// Throws InputError if no row has the key.
  [[nodiscard]] std::size_t row_of(const std::string& key) const;
};

/// Writes nothing. Throws InputError as `read_study_file` and the ratings do.
[[nodiscard]] StudyState read_study_state(const std::filesystem::path& study);

/// The file without the rows of these keys.
[[nodiscard]] StudyFile without_rows(StudyFile file, const std::vector<std::string>& keys);

}  // namespace kinfant::study
