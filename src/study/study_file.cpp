#include "study/study_file.h"

#include "core/error.h"
#include "study/json_file.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;

[[noreturn]] void fail_damaged(const fs::path& folder) {
  throw InputError("{}: is damaged. Restore it from a backup, or delete it and run batch again.",
                   (folder / kStudyFileName).string());
}

json to_json(const CohortRecording& recording) {
  return {{"recording", recording.id},
          {"infant", recording.infant},
          {"family", recording.family},
          {"site", recording.site},
          {"age_days", recording.age_days ? json(*recording.age_days) : json()},
          {"status", status_name(recording.status)},
          {"message", recording.message},
          {"folder", recording.folder.filename().string()},
          {"input_sha256", recording.input_sha256},
          {"tracker", recording.tracker},
          {"weights_sha256", recording.weights_sha256},
          {"simulated", recording.simulated},
          {"values", recording.values}};
}

RecordingStatus status_named(const std::string& name, const fs::path& folder) {
  using enum RecordingStatus;
  for (const RecordingStatus status : {kOk, kNotAssessable, kFailed}) {
    if (name == status_name(status)) {
      return status;
    }
  }
  fail_damaged(folder);
}

CohortRecording recording_from(const json& row, const fs::path& folder) {
  CohortRecording recording{.id = row.at("recording"),
                            .infant = row.at("infant"),
                            .family = row.at("family"),
                            .site = row.at("site"),
                            .status = status_named(row.at("status"), folder),
                            .message = row.at("message"),
                            .input_sha256 = row.at("input_sha256"),
                            .tracker = row.at("tracker"),
                            .weights_sha256 = row.at("weights_sha256"),
                            .simulated = row.at("simulated"),
                            .values = row.at("values")};
  if (!row.at("age_days").is_null()) {
    recording.age_days = row.at("age_days").get<int>();
  }
  if (recording.status != RecordingStatus::kFailed) {
    const std::string name = row.at("folder");
    if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos) {
      fail_damaged(folder);
    }
    recording.folder = folder / kRecordingsFolderName / name;
  }
  return recording;
}

StudyFile study_from(const json& file, const fs::path& folder) {
  if (const int format = file.at("format"); format > kStudyFormat) {
    throw InputError(
        "{}: the study has format {}, and this Kinfant reads up to {}. Use a newer Kinfant.",
        folder.string(), format, kStudyFormat);
  }
  StudyFile study{.cohort = {.columns = file.at("columns")}, .finished = file.at("finished")};
  for (const json& row : file.at("recordings")) {
    study.cohort.recordings.push_back(recording_from(row, folder));
    if (study.cohort.recordings.back().values.size() != study.cohort.columns.size()) {
      fail_damaged(folder);
    }
  }
  return study;
}

}  // namespace

StudyFile read_study_file(const fs::path& folder) {
  if (!fs::exists(folder / kStudyFileName)) {
    throw InputError("{}: is not a study, as it has no {}. Make one with kinfant batch.",
                     folder.string(), kStudyFileName);
  }
  try {
    return study_from(read_json_file(folder / kStudyFileName), folder);
  } catch (const json::exception&) {
    fail_damaged(folder);
  }
}

Cohort read_study(const fs::path& folder) {
  StudyFile study = read_study_file(folder);
  if (!study.finished) {
    throw InputError(
        "{}: batch has not finished with this study. Wait for it, or run it again to resume.",
        folder.string());
  }
  return std::move(study.cohort);
}

void write_study_file(const fs::path& folder, const StudyFile& study) {
  json recordings = json::array();
  for (const CohortRecording& recording : study.cohort.recordings) {
    recordings.push_back(to_json(recording));
  }
  write_json_file(folder / kStudyFileName, {{"format", kStudyFormat},
                                            {"finished", study.finished},
                                            {"columns", study.cohort.columns},
                                            {"recordings", std::move(recordings)}});
}

}  // namespace kinfant
