#include "batch/job_file.h"

#include "analysis/finding_json.h"
#include "cohort/private_folder.h"
#include "cohort/row_option_json.h"
#include "core/error.h"
#include "formats/corrections_file.h"
#include "formats/json_file.h"
#include "study/saved_batch.h"
#include "study/study_file.h"
#include "system/input_file.h"
#include "system/staged_files.h"

namespace kinfant::batch {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;

fs::path file_of(const fs::path& study, const std::string& name, const char* extension) {
  return cohort::jobs_folder(study) / (name + extension);
}

json view_json(const RecordingView& view) {
  return {{"subject", view.subject ? json{view.subject->x, view.subject->y} : json()},
          {"rotate_deg", view.rotate_deg},
          {"mirror", view.mirror},
          {"start_s", view.start_s},
          {"end_s", view.end_s}};
}

RecordingView view_from(const json& item) {
  RecordingView view{.rotate_deg = formats::none_if_null<double>(item.at("rotate_deg")),
                     .mirror = item.at("mirror"),
                     .start_s = formats::none_if_null<double>(item.at("start_s")),
                     .end_s = formats::none_if_null<double>(item.at("end_s"))};
  if (const json& subject = item.at("subject"); !subject.is_null()) {
    view.subject = Point{subject.at(0), subject.at(1)};
  }
  return view;
}

BatchJob job_from(const json& file, const fs::path& study, const std::string& name) {
  const auto folder = [&](const char* key) {
    const fs::path last = fs::path(file.at(key).get<std::string>()).filename();
    return last.empty() ? last : study / study::kRecordingsFolderName / last;
  };
  std::vector<formats::Date> dates;
  for (const json& days : file.at("days_to_mask")) {
    dates.emplace_back(std::chrono::days(days.get<int>()));
  }
  const study::FolderState state = study::folder_state_from(file);
  BatchJob job{.row = {.number = file.at("row"),
                       .file = file.at("file"),
                       .input = file.at("input").is_null() ? fs::path()
                                                           : study::path_from(file["input"], study),
                       .recording = {.id = state.recording,
                                     .infant = state.infant,
                                     .age_days = formats::none_if_null<int>(file.at("age_days")),
                                     .folder = folder("folder"),
                                     .input_sha256 = state.input_sha256},
                       .options = file.at("options"),
                       .mask = formats::DateMask(dates)},
               .entry = {.key = name, .review_stamp = file.at("review_stamp")},
               .uploaded = file.at("uploaded"),
               .marked = analysis::findings_from(file.at("marked")),
               .corrections = formats::parse_corrections(
                   file.value("corrections", formats::to_corrections_csv({})), name),
               .infant_contents = file.value("infant_contents", std::vector<std::string>()),
               .state = state,
               .poses_folder = folder("poses_folder")};
  job.work = job.poses_folder.empty() ? Work::kTrack : Work::kMeasure;
  if (!file.at("view").is_null()) {
    job.view = view_from(file["view"]);
  }
  return job;
}

}  // namespace

void write_job_file(const fs::path& study, const BatchJob& job) {
  const cohort::CohortRow& row = job.row;
  json days = json::array();
  for (const formats::Date date : row.mask.known()) {
    days.push_back(date.time_since_epoch().count());
  }
  json file = study::folder_state_json(job.state);
  file.update({{"row", row.number},
               {"file", row.file},
               {"input", row.input.empty() ? json() : study::path_json(row.input, study)},
               {"days_to_mask", std::move(days)},
               {"age_days", row.recording.age_days},
               {"options", row.options},
               {"review_stamp", job.entry.review_stamp},
               {"uploaded", job.uploaded},
               {"view", job.view ? view_json(*job.view) : json()},
               {"marked", analysis::findings_json<json>(job.marked)},
               {"corrections", formats::to_corrections_csv(job.corrections)},
               {"infant_contents", job.infant_contents},
               {"folder", row.recording.folder.filename().string()},
               {"poses_folder", job.poses_folder.filename().string()}});
  formats::write_json_file(file_of(study, job.entry.key, ".json"), file);
}

std::optional<BatchJob> read_job_file(const fs::path& study, const std::string& name) {
  const fs::path path = file_of(study, name, ".json");
  if (!cohort::is_recording_key(name) || !fs::exists(path)) {
    return std::nullopt;
  }
  try {
    return job_from(formats::read_json_file(path), study, name);
  } catch (const json::exception&) {
    throw input_error("{}: is damaged. Run batch with --plan again.", path.string());
  }
}

void remove_job_file(const fs::path& study, const std::string& name) {
  for (const char* extension : {".json", ".failed", ".lock"}) {
    fs::remove(file_of(study, name, extension));
  }
}

void write_job_failure(const fs::path& study, const std::string& name, const std::string& message) {
  if (message.empty()) {
    fs::remove(file_of(study, name, ".failed"));
  } else {
    system::write_file(file_of(study, name, ".failed"), message);
  }
}

std::string read_job_failure(const fs::path& study, const std::string& name) {
  constexpr std::uintmax_t kMaxBytes = 1 << 20;
  const fs::path path = file_of(study, name, ".failed");
  return fs::exists(path) ? system::read_file(path, kMaxBytes) : "";
}

}  // namespace kinfant::batch
