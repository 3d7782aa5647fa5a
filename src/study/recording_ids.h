#pragma once

#include <filesystem>
#include <vector>

#include "cohort/cohort_sheet.h"
#include "study/recording_folders.h"

namespace kinfant::study {

/// Gives every row an id that is unique and holds no date. A row whose typed id an earlier row has
/// gets a problem. A recording found in a folder also gets its id as its infant's.
///
/// The id is the one typed, or else the file's name; where names repeat, the infant's id goes in
/// front. A name that held a date is masked, and told from others by the hash of the file's
/// content, since a hash of the name could be guessed. The rows' `input_sha256` must be set, and
/// a recording keeps the id under which `existing` holds it.
[[nodiscard]] cohort::CohortSheet assign_ids(cohort::CohortSheet sheet,
                                             const std::vector<RecordingFolder>& existing);

/// Gives every row its folder in `study`: the one that it has, or else one named by its id. An id
/// that is not a safe name on every system, or differs from another only in case, gets a safe name
/// with a hash of the id.
[[nodiscard]] cohort::CohortSheet assign_folders(cohort::CohortSheet sheet,
                                                 const std::filesystem::path& study,
                                                 const std::vector<RecordingFolder>& existing);

}  // namespace kinfant::study
