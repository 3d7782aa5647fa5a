#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cohort/study_entry.h"

// The sheet's columns that only the study's private folder holds. They travel in the entries, so
// that whatever writes a table or a page from a `Cohort` cannot show them.

namespace kinfant::study {

[[nodiscard]] std::vector<std::string> private_columns_of(
    const std::vector<cohort::StudyEntry>& entries);

/// With those columns after its own. `entries` are those of its recordings, or none.
[[nodiscard]] Cohort with_private_columns(Cohort cohort,
                                          const std::vector<cohort::StudyEntry>& entries);

/// Stores the cells by their entries' keys, so that they never pass to another recording.
void store_private_cells(const std::filesystem::path& study,
                         const std::vector<cohort::StudyEntry>& entries);

/// Entries stay as they are in a copy that lacks the private folder, and for a user who may not
/// enter it. Throws InputError if the file is damaged.
[[nodiscard]] std::vector<cohort::StudyEntry> with_stored_private_cells(
    std::vector<cohort::StudyEntry> entries, const std::filesystem::path& study);

}  // namespace kinfant::study
