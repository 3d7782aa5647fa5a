#include "pipeline/batch/publish.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/staged_files.h"
#include "report/study_report.h"
#include "report/wording.h"
#include "study/study_file.h"
#include "study/withdrawals.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

StudyOverview overview_of(const fs::path& folder, const CohortResults& study) {
  StudyOverview overview{.withdrawn_infants = Withdrawals(folder).infant_count()};
  const std::vector<std::string> duplicates = duplicates_in(study.cohort);
  for (std::size_t row = 0; row < study.results.size(); ++row) {
    OverviewRow entry{.recording = study.cohort.recordings[row], .duplicate_of = duplicates[row]};
    if (const std::optional<StoredResult>& result = study.results[row]) {
      entry.duration_s = result->duration_s;
      entry.usable_s = result->usable_s;
      entry.measures = result->measures;
      std::ranges::transform(result->findings, std::back_inserter(entry.finding_codes),
                             &Finding::code);
    }
    overview.rows.push_back(std::move(entry));
  }
  return overview;
}

std::string why_not_assessable(const StoredResult& result) {
  std::string message = fmt::format("{} usable of {}.", format_duration(result.usable_s),
                                    format_duration(result.duration_s));
  return result.findings.empty() ? message : message + " " + result.findings.front().message;
}

}  // namespace

CohortRecording with_result(CohortRecording recording, const StoredResult& result) {
  recording.status = result.assessable ? RecordingStatus::kOk : RecordingStatus::kNotAssessable;
  recording.message = result.assessable ? "" : why_not_assessable(result);
  recording.tracker = result.tracker;
  recording.weights_sha256 = result.weights_sha256;
  recording.simulated = result.simulated;
  return recording;
}

CohortRecording with_failure(CohortRecording recording, std::string message) {
  recording.status = RecordingStatus::kFailed;
  recording.message = std::move(message);
  recording.folder.clear();
  recording.tracker.clear();
  recording.weights_sha256.clear();
  recording.simulated = false;
  return recording;
}

void publish(const fs::path& folder, const CohortResults& study, bool finished) {
  StagedFiles files;
  files.write(folder / kIndexFileName, study_report(overview_of(folder, study)));
  StudyTables tables = study_tables(study);
  files.write(folder / "dictionary.csv", to_csv(tables.dictionary));
  const std::string csv = to_csv(std::exchange(tables.recordings, {}));
  std::vector<DataTable> worksheets;
  worksheets.push_back(std::move(tables.typed_recordings));
  worksheets.push_back(std::move(tables.dictionary));
  files.write(folder / kWorkbookFileName, to_xlsx(worksheets));
  files.write(folder / kTableFileName, csv);
  files.commit();
  write_study_file(folder, {.cohort = study.cohort, .finished = finished});
}

}  // namespace kinfant
