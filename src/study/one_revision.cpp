#include "study/one_revision.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/words.h"
#include "formats/text.h"
#include "study/publish.h"

namespace kinfant::study {

std::vector<std::string> revision_conflicts(const std::vector<int>& revisions) {
  std::map<int, int> rows_of;
  for (const int revision : revisions) {
    ++rows_of[revision];
  }
  rows_of.erase(0);
  const auto kept = std::ranges::max_element(
      rows_of, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
  std::vector<std::string> conflicts(revisions.size());
  for (std::size_t row = 0; row < revisions.size(); ++row) {
    if (revisions[row] != 0 && revisions[row] != kept->first) {
      conflicts[row] = fmt::format(
          "Its poses are of revision {} of the tracker, the study has {} of revision {}, and it "
          "never mixes revisions. List the videos in the place of the older pose files, or give "
          "each revision a study of its own.",
          revisions[row], count_in_words(kept->second, "recording"), kept->first);
    }
  }
  return conflicts;
}

CohortResults with_one_revision(CohortResults table,
                                const std::function<void(const cohort::Problem&)>& on_failure) {
  std::vector<int> revisions(table.results.size());
  std::ranges::transform(table.results, revisions.begin(),
                         [](const auto& result) { return result ? result->tracker.revision : 0; });
  const std::vector<std::string> conflicts = revision_conflicts(revisions);
  for (std::size_t row = 0; row < conflicts.size(); ++row) {
    if (conflicts[row].empty()) {
      continue;
    }
    const cohort::StudyEntry& entry = table.entries[row];
    on_failure({.row = entry.number, .message = entry.file + ": " + conflicts[row]});
    table = with_failure(std::move(table), row, conflicts[row]);
  }
  return table;
}

std::optional<CohortResults> without_superseded(const CohortResults& table) {
  int tracker = 0;
  int analysis = 0;
  for (const std::optional<analysis::StoredResult>& result : table.results) {
    if (result) {
      tracker = std::max(tracker, result->tracker.revision);
      analysis = std::max(analysis, result->analysis_revision);
    }
  }
  std::optional<CohortResults> shown;
  for (std::size_t row = 0; row < table.results.size(); ++row) {
    const std::optional<analysis::StoredResult>& result = table.results[row];
    if (result &&
        (result->analysis_revision < analysis || result->tracker.is_earlier_than(tracker))) {
      if (!shown) {
        shown = table;
      }
      shown = with_failure(std::move(*shown), row, std::string(kNotAnalysedYet));
    }
  }
  return shown;
}

void require_one_revision(const Cohort& cohort, const std::filesystem::path& study) {
  const CohortRecording* first = nullptr;
  for (const CohortRecording& recording : cohort.recordings) {
    if (recording.tracker.revision == 0) {
      continue;
    }
    first = first != nullptr ? first : &recording;
    if (recording.tracker.revision != first->tracker.revision) {
      throw input_error(
          "{}: the recording '{}' is of revision {} of the tracker and '{}' of revision {}, whose "
          "measures differ. Run batch with the sheet, which tracks the videos again.",
          study.string(), formats::excerpt(first->id), first->tracker.revision,
          formats::excerpt(recording.id), recording.tracker.revision);
    }
  }
}

}  // namespace kinfant::study
