#include "batch/known_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "cohort/id_spellings.h"
#include "core/error.h"
#include "study/listed_rows.h"
#include "study/study_file.h"
#include "system/sha256.h"

namespace kinfant::batch {
namespace {

std::string key_of(const std::string& infant, const std::string& file) {
  return system::sha256(fmt::format("{}\n{}", cohort::id_key(infant), file));
}

ListedVisit visit_of(const cohort::CohortRow& row) {
  return {row.recording_date, row.typed_id, row.recording.age_days};
}

/// Beside a file's key, the list has one for each kind of fact that its rows gave, with an empty
/// value, and one for each value.
std::string fact_key(const std::string& key, std::string_view kind, std::string_view value) {
  return system::sha256(fmt::format("{}\n{}\n{}", key, kind, value));
}

std::string age_text(std::optional<int> days) { return days ? std::to_string(*days) : ""; }

study::ListedContents entries_for(const std::string& key, const ListedVisit& visit,
                                  const std::string& content) {
  study::ListedContents entries = {{key, content}};
  for (const auto& [kind, value] :
       {std::pair("date", visit.date), {"id", visit.id}, {"age", age_text(visit.age_days)}}) {
    if (!value.empty()) {
      entries[fact_key(key, kind, "")] = content;
      entries[fact_key(key, kind, value)] = content;
    }
  }
  return entries;
}

}  // namespace

KnownInputs::KnownInputs(const std::filesystem::path& study, const study::StudyReview& review,
                         const std::vector<cohort::CohortRow>& rows)
    : study_(study), review_(review), listed_(study::read_listed_contents(study)) {
  for (const cohort::CohortRow& row : rows) {
    visits_.emplace(key_of(row.recording.infant, row.file), visit_of(row));
  }
}

// A changed id, or an age that changed by less than two weeks, is taken for a correction, unless
// both changed or another row says what the file's row said.
void KnownInputs::require_same_visit(const cohort::CohortRow& row,
                                     const study::ListedContents& known) const {
  constexpr int kMostCorrectedDays = 13;
  const std::string key = key_of(row.recording.infant, row.file);
  const auto had = [&](std::string_view kind, std::string_view value) {
    const auto found = known.find(fact_key(key, kind, value));
    return found != known.end() && found->second == known.at(key);
  };
  const auto changed = [&](std::string_view kind, std::string_view value) {
    return had(kind, "") && !had(kind, value);
  };
  const auto changes = [&](const ListedVisit& visit) {
    return std::ranges::count(std::array{changed("date", visit.date), changed("id", visit.id),
                                         changed("age", age_text(visit.age_days))},
                              true);
  };
  const ListedVisit visit = visit_of(row);
  if (changes(visit) == 0) {
    return;
  }
  const auto is_near = [&](int days) {
    return !visit.age_days || !changed("age", age_text(*visit.age_days + days));
  };
  const bool same_day = !visit.date.empty() && had("date", visit.date);
  const bool corrected =
      same_day ||
      (changes(visit) == 1 && !changed("date", visit.date) &&
       std::ranges::any_of(std::views::iota(-kMostCorrectedDays, kMostCorrectedDays + 1), is_near));
  const auto [first, last] = visits_.equal_range(key);
  if (!corrected ||
      std::any_of(first, last, [&](const auto& other) { return changes(other.second) == 0; })) {
    throw input_error(
        "is not there, and the infant's stored result for a file of this name has another date, "
        "age or id, so it may be of another visit. Put the file back, or give the row its earlier "
        "values.");
  }
}

std::string KnownInputs::content_of(const cohort::CohortRow& row) {
  const std::string& infant = row.recording.infant;
  if (const auto known = listed_.find(key_of(infant, row.file)); known != listed_.end()) {
    require_same_visit(row, listed_);
    return known->second;
  }
  if (!table_) {
    table_ = read_table();
  }
  // Two visits' names may differ only in their dates.
  const std::string name = study::masked_file(row);
  const std::optional<int> age_days = row.recording.age_days;
  std::map<std::string, study::ListedContents> contents;
  for (auto [listed, end] = table_->equal_range(key_of(infant, name)); listed != end; ++listed) {
    const TableRow& earlier = listed->second;
    if (name == row.file ||
        (age_days ? earlier.age_days == age_days : earlier.number == row.number)) {
      contents[earlier.content].merge(
          entries_for(key_of(infant, row.file), {.age_days = earlier.age_days}, earlier.content));
    }
  }
  if (contents.size() != 1) {
    return {};
  }
  require_same_visit(row, contents.begin()->second);
  return contents.begin()->first;
}

study::ListedContents KnownInputs::with(const std::vector<cohort::CohortRow>& rows) const {
  study::ListedContents contents = listed_;
  for (const cohort::CohortRow& row : rows) {
    if (!row.recording.input_sha256.empty()) {
      for (const auto& [key, content] : entries_for(key_of(row.recording.infant, row.file),
                                                    visit_of(row), row.recording.input_sha256)) {
        contents[key] = content;
      }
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
