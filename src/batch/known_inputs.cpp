#include "batch/known_inputs.h"

#include <fmt/format.h>

#include <ranges>

#include "cohort/id_spellings.h"
#include "study/listed_rows.h"
#include "study/study_file.h"
#include "system/sha256.h"

namespace kinfant::batch {
namespace {

std::string key_of(const std::string& infant, const std::string& file) {
  return system::sha256(fmt::format("{}\n{}", cohort::id_key(infant), file));
}

}  // namespace

KnownInputs::KnownInputs(const std::filesystem::path& study, const study::StudyReview& review)
    : study_(study), review_(review), listed_(study::read_listed_contents(study)) {}

std::string KnownInputs::content_of(const cohort::CohortRow& row) {
  const std::string& infant = row.recording.infant;
  if (const auto known = listed_.find(key_of(infant, row.file)); known != listed_.end()) {
    return known->second;
  }
  if (!table_) {
    table_ = read_table();
  }
  // Two visits' names may differ only in their dates.
  const std::string name = study::masked_file(row);
  const std::optional<int> age_days = row.recording.age_days;
  std::set<std::string> contents;
  for (auto [listed, end] = table_->equal_range(key_of(infant, name)); listed != end; ++listed) {
    const TableRow& earlier = listed->second;
    if (name == row.file ||
        (age_days ? earlier.age_days == age_days : earlier.number == row.number)) {
      contents.insert(earlier.content);
    }
  }
  return contents.size() == 1 ? *contents.begin() : "";
}

study::ListedContents KnownInputs::with(const std::vector<cohort::CohortRow>& rows) const {
  study::ListedContents contents = listed_;
  for (const cohort::CohortRow& row : rows) {
    if (!row.recording.input_sha256.empty()) {
      contents[key_of(row.recording.infant, row.file)] = row.recording.input_sha256;
    }
  }
  return contents;
}

std::multimap<std::string, KnownInputs::TableRow> KnownInputs::read_table() const {
  if (!exists(study_ / kStudyFileName)) {
    return {};
  }
  const auto contents = listed_ | std::views::values;
  const std::set<std::string> known_by_name(contents.begin(), contents.end());
  const study::StudyFile file = study::read_study_file(study_);
  std::multimap<std::string, TableRow> table;
  for (std::size_t row = 0; row < file.entries.size(); ++row) {
    const cohort::StudyEntry& entry = file.entries[row];
    const CohortRecording& recording = file.cohort.recordings[row];
    if (!recording.input_sha256.empty() && !known_by_name.contains(recording.input_sha256)) {
      const ratings::RegisteredRecording* known = review_.find(entry.key);
      table.emplace(key_of(known != nullptr ? known->listed.infant : recording.infant, entry.file),
                    TableRow{entry.number, entry.age_days, recording.input_sha256});
    }
  }
  return table;
}

}  // namespace kinfant::batch
