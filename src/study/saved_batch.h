#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cohort/cohort_sheet.h"

namespace kinfant::study {

/// By the option's name without its dashes.
using OptionValues = std::map<std::string, std::vector<std::string>>;

/// How `batch` was last run with a sheet. It names the sheet and the models, but no recording.
struct SavedBatch {
  std::filesystem::path sheet;  // Empty in a study that has only uploads.
  cohort::CohortSheetOptions sheet_options;
  OptionValues settings;
  std::map<std::string, std::string> model_sha256s;  // By their paths in `settings`.
};

[[nodiscard]] std::filesystem::path saved_batch_path(const std::filesystem::path& study);

/// The models' hashes are taken anew.
void save_batch(const std::filesystem::path& study, const SavedBatch& batch);

/// Nothing for a study that has had no sheet. Throws InputError.
[[nodiscard]] std::optional<SavedBatch> read_saved_batch(const std::filesystem::path& study);

}  // namespace kinfant::study
