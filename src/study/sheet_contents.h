#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "cohort/cohort_sheet.h"
#include "core/progress.h"
#include "study/content_hashes.h"

namespace kinfant::study {

struct SheetContents {
  /// Without the rows of withdrawn infants, for each of which it has a warning. Each other row has
  /// its `input_sha256`, or a problem that says why its file cannot be read.
  cohort::CohortSheet sheet;
  KnownHashes hashes;  // Of those rows' files, for the next run.
};

/// Whether there is no such file or folder to be reached, as on a drive that is unplugged.
[[nodiscard]] bool is_absent(const std::filesystem::path& input);

/// Gives the content hash that a row's absent file had, or nothing. An InputError fails the row.
using RecallContent = std::function<std::string(const cohort::CohortRow&)>;

/// Hashes the files that the study does not know, on `threads` threads that end with the call.
[[nodiscard]] SheetContents read_contents(cohort::CohortSheet sheet,
                                          const std::filesystem::path& study,
                                          const RecallContent& recall, int threads,
                                          const Progress& progress);

/// Warns of each row that `find_duplicates` ties to an earlier one.
[[nodiscard]] cohort::CohortSheet flag_duplicates(cohort::CohortSheet sheet);

}  // namespace kinfant::study
