#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cohort/cohort_sheet.h"

namespace kinfant::study {

/// By the option's name without its dashes.
using OptionValues = std::map<std::string, std::vector<std::string>>;

[[nodiscard]] inline bool names_a_file(const std::string& option) {
  return option.ends_with("model") || option == "reference";
}

/// How `batch` was last run with a sheet. It names the sheet and the models, but no recording.
struct SavedBatch {
  std::filesystem::path sheet;  // Empty in a study that has only uploads.
  cohort::CohortSheetOptions sheet_options;
  OptionValues settings;
  std::map<std::string, std::string> model_sha256s;  // And the reference's, by their paths.
};

/// A path in a study's private files. It leads from the study, so that this can move with its
/// sheet, and other machines can mount both elsewhere. It is text, or a list of bytes if that is
/// not UTF-8. A link keeps its own name.
[[nodiscard]] nlohmann::json path_json(const std::filesystem::path& path,
                                       const std::filesystem::path& study);
[[nodiscard]] std::filesystem::path path_from(const nlohmann::json& stored,
                                              const std::filesystem::path& study);

[[nodiscard]] std::filesystem::path saved_batch_path(const std::filesystem::path& study);

/// The models' hashes are taken anew.
void save_batch(const std::filesystem::path& study, const SavedBatch& batch);

/// Nothing for a study that has had no sheet. Throws InputError.
[[nodiscard]] std::optional<SavedBatch> read_saved_batch(const std::filesystem::path& study);

}  // namespace kinfant::study
