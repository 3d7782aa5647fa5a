#include "study/private_columns.h"

#include <algorithm>

#include "cohort/private_folder.h"
#include "core/error.h"
#include "formats/json_file.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;

fs::path file_of(const fs::path& study) { return cohort::private_folder(study) / "columns.json"; }

[[noreturn]] void fail_damaged_columns(const fs::path& study) {
  throw input_error("{}: is damaged. Delete it, and run batch with the sheet again.",
                    file_of(study).string());
}

}  // namespace

std::vector<std::string> private_columns_of(const std::vector<cohort::StudyEntry>& entries) {
  for (const cohort::StudyEntry& entry : entries) {
    if (entry.private_cells.columns) {
      return *entry.private_cells.columns;
    }
  }
  return {};
}

Cohort with_private_columns(Cohort cohort, const std::vector<cohort::StudyEntry>& entries) {
  std::ranges::move(private_columns_of(entries), std::back_inserter(cohort.columns));
  for (std::size_t row = 0; row < entries.size(); ++row) {
    std::vector<std::string>& values = cohort.recordings[row].values;
    std::ranges::copy(entries[row].private_cells.values, std::back_inserter(values));
    values.resize(cohort.columns.size());  // An upload has none.
  }
  return cohort;
}

void store_private_cells(const fs::path& study, const std::vector<cohort::StudyEntry>& entries) {
  const std::vector<std::string> columns = private_columns_of(entries);
  if (columns.empty()) {
    fs::remove(file_of(study));
    return;
  }
  json rows = json::object();
  for (const cohort::StudyEntry& entry : entries) {
    if (entry.private_cells.columns) {
      rows[entry.key] = entry.private_cells.values;
    }
  }
  cohort::make_private_folder(study, cohort::private_folder(study));
  formats::write_json_file(file_of(study), {{"columns", columns}, {"recordings", std::move(rows)}});
}

std::vector<cohort::StudyEntry> with_stored_private_cells(std::vector<cohort::StudyEntry> entries,
                                                          const fs::path& study) {
  if (std::error_code closed; !fs::exists(file_of(study), closed)) {
    return entries;
  }
  try {
    const json file = formats::read_json_file(file_of(study));
    const auto columns = std::make_shared<std::vector<std::string>>();
    file.at("columns").get_to(*columns);
    const json& rows = file.at("recordings");
    for (cohort::StudyEntry& entry : entries) {
      if (const auto row = rows.find(entry.key); row != rows.end()) {
        entry.private_cells = {columns, row->get<std::vector<std::string>>()};
        if (entry.private_cells.values.size() != columns->size()) {
          fail_damaged_columns(study);
        }
      }
    }
  } catch (const json::exception&) {
    fail_damaged_columns(study);
  }
  return entries;
}

}  // namespace kinfant::study
