#pragma once

#include "batch/batch.h"

namespace kinfant::batch {

// What a run takes over from the last.

/// With the columns that the study was told to show in earlier runs, and those that its tables had
/// before it could be told.
[[nodiscard]] BatchRequest with_remembered_columns(BatchRequest request);

/// Throws InputError if a model is gone or has changed, as one column would mix two models' scores.
[[nodiscard]] OptionsForRow options_of(const study::SavedBatch& saved, const StudyRun& run);

}  // namespace kinfant::batch
