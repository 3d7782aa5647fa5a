#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "pipeline/batch.h"

namespace kinfant {

/// How `batch` was last run with a sheet. It names the sheet and the models, but no recording.
struct SavedBatch {
  std::filesystem::path sheet;  // Empty in a study that has only uploads.
  CohortSheetOptions sheet_options;
  OptionValues settings;
  std::map<std::string, std::string> model_sha256s;  // By their paths in `settings`.
};

[[nodiscard]] std::filesystem::path saved_batch_path(const std::filesystem::path& study);

/// With the columns that the study was told to show in earlier runs, and those that its tables had
/// before it could be told.
[[nodiscard]] BatchRequest with_remembered_columns(BatchRequest request);

void save_batch(const BatchRequest& request);

/// The models' hashes are taken anew.
void save_batch(const std::filesystem::path& study, const SavedBatch& batch);

/// Nothing for a study that has had no sheet, or none since review exists. Throws InputError.
[[nodiscard]] std::optional<SavedBatch> read_saved_batch(const std::filesystem::path& study);

/// Throws InputError if a model is gone or has changed, as one column would mix two models' scores.
[[nodiscard]] OptionsForRow options_of(const SavedBatch& saved, const StudyRun& run);

}  // namespace kinfant
