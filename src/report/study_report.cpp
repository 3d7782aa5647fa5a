#include "report/study_report.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

#include "core/age.h"
#include "core/words.h"
#include "embedded/report_files.h"
#include "report/measure_tables.h"
#include "report/page.h"
#include "report/wording.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

/// `compared` says whether its infant has other recordings.
json row_data(const OverviewRow& row, bool compared) {
  const CohortRecording& recording = row.recording;
  const bool failed = recording.status == RecordingStatus::kFailed;
  json data = {{"id", recording.id},
               {"infant", recording.infant},
               {"status", status_name(recording.status)},
               {"message", recording.message},
               {"folder", recording.folder.filename().string()},
               {"duplicateOf", row.duplicate_of},
               {"ageDays", recording.age_days},
               {"age", recording.age_days ? format_age(*recording.age_days) : ""},
               {"usable", failed ? "" : format_duration(row.usable_s)},
               {"usableS", failed ? json() : shortened(row.usable_s)},
               {"usableShare", failed ? json() : json(row.usable_s / row.duration_s)},
               {"findings", json::array()},
               {"measures", json::array()}};
  std::ranges::transform(row.finding_codes, std::back_inserter(data["findings"]), finding_label);
  if (recording.status == RecordingStatus::kOk) {
    std::ranges::transform(row.measures, std::back_inserter(data["measures"]), shortened);
    for (std::size_t i = 0; compared && i < row.lows.size(); ++i) {
      data["lows"].push_back(shortened(row.lows[i]));
      data["highs"].push_back(shortened(row.highs[i]));
    }
  }
  return data;
}

/// One box of the flow: the recordings with one of `statuses`, and their infants.
json flow_step(const StudyOverview& overview, const std::set<RecordingStatus>& statuses) {
  std::size_t recordings = 0;
  std::set<std::string_view> infants;
  for (const OverviewRow& row : overview.rows) {
    if (statuses.contains(row.recording.status)) {
      ++recordings;
      infants.insert(row.recording.infant);
    }
  }
  infants.erase("");
  return {{"recordings", recordings}, {"infants", count_in_words(infants.size(), "infant")}};
}

json page_text(const StudyOverview& overview) {
  using enum RecordingStatus;
  const std::size_t simulated = std::ranges::count_if(
      overview.rows, [](const OverviewRow& row) { return row.recording.simulated; });
  return {{"size", count_in_words(overview.rows.size(), "recording")},
          {"listed", flow_step(overview, {kOk, kNotAssessable, kFailed})},
          {"failed", flow_step(overview, {kFailed})},
          {"not_assessable", flow_step(overview, {kNotAssessable})},
          {"measured", flow_step(overview, {kOk})},
          {"simulated", simulated == 0 ? "" : count_in_words(simulated, "recording")},
          {"withdrawn", overview.withdrawn_infants == 0
                            ? ""
                            : count_in_words(overview.withdrawn_infants, "infant")}};
}

}  // namespace

std::string study_report(const StudyOverview& overview) {
  using namespace embedded;
  std::map<std::string_view, int> visits;
  for (const OverviewRow& row : overview.rows) {
    ++visits[row.recording.infant];
  }
  json data = {{"measures", measure_catalogue_data()},
               {"simulated", std::ranges::any_of(overview.rows, &CohortRecording::simulated,
                                                 &OverviewRow::recording)},
               {"groupings", json::array()},
               {"recordings", json::array()}};
  for (const OverviewRow& row : overview.rows) {
    data["recordings"].push_back(row_data(row, visits[row.recording.infant] > 1));
  }
  for (const auto& [name, classes, labels] : overview.groupings) {
    data["groupings"].push_back({{"name", name}, {"groups", classes}, {"groupOf", labels}});
  }
  return render_page({.title = "Study – Kinfant",
                      .kind = "Study overview",
                      .sections = {kStudyHtml},
                      .styles = {kPlotsCss, kFigureCss, kStudyCss},
                      .scripts = {kDataJs, kDomJs, kPlotJs, kFigureJs, kStudyDataJs, kStudyTableJs,
                                  kStudyGlanceJs, kStudyPlotsJs, kStudyInfantJs, kStudyJs}},
                     page_text(overview), data);
}

}  // namespace kinfant::report
