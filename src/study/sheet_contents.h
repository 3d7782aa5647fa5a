#pragma once

#include <filesystem>

#include "core/progress.h"
#include "study/cohort_sheet.h"
#include "study/content_hashes.h"

namespace kinfant {

struct SheetContents {
  /// Without the rows of withdrawn infants, for each of which it has a warning. Each other row has
  /// its `input_sha256`, or a problem that says why its file cannot be read.
  CohortSheet sheet;
  KnownHashes hashes;  // Of those rows' files, for the next run.
};

/// Hashes the files that the study does not know, on `threads` threads that end with the call.
[[nodiscard]] SheetContents read_contents(CohortSheet sheet, const std::filesystem::path& study,
                                          int threads, const Progress& progress);

/// Warns of each row whose content an earlier row has, unless both are of one infant and differ in
/// their options, as two stretches of one video do.
[[nodiscard]] CohortSheet flag_duplicates(CohortSheet sheet);

}  // namespace kinfant
