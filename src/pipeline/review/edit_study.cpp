#include "pipeline/review/edit_study.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <random>

#include "core/age.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/sha256.h"
#include "core/staged_files.h"
#include "formats/sheets/date_mask.h"
#include "formats/text.h"
#include "pipeline/batch/job_file.h"
#include "pipeline/batch/publish.h"
#include "pipeline/overrule.h"
#include "pipeline/review/study_state.h"
#include "ratings/recording_register.h"
#include "study/content_hashes.h"
#include "study/input_search.h"
#include "study/label.h"
#include "study/private_folder.h"
#include "study/recording_folders.h"
#include "study/study_lock.h"
#include "study/withdrawals.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

std::string checked_infant(std::string_view typed, const fs::path& study) {
  constexpr std::size_t kMaxBytes = 100;
  std::string id(trim(typed));
  require_utf8(id, "The infant's id");
  if (is_blank_label(id) || id.size() > kMaxBytes ||
      std::ranges::any_of(id, [](unsigned char c) { return c < ' '; })) {
    throw InputError("Give the infant's id: a study code of up to {} letters.", kMaxBytes);
  }
  if (DateMask()(id, Suspicion::kText) != id) {
    throw InputError(
        "The infant's id holds a date, which would go into every output. Use a study code.");
  }
  if (Withdrawals(study).has_infant(id)) {
    throw InputError("This infant was withdrawn from the study, and cannot be added again.");
  }
  return id;
}

void check_age(std::optional<int> age_days) {
  if (age_days) {
    std::ignore = parse_age_days(format_age(*age_days));
  }
}

void check_view(const RecordingView& view) {
  check_overrules({.start_s = view.start_s, .end_s = view.end_s, .rotate_deg = view.rotate_deg});
  if (view.subject && !(view.subject->present() && view.subject->x >= 0 && view.subject->y >= 0)) {
    throw InputError("The point on the infant lies outside the picture.");
  }
}

void remove_abandoned_uploads(const fs::path& folder) {
  const auto a_day_ago = fs::file_time_type::clock::now() - std::chrono::days(1);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::error_code gone;
    if (entry.path().filename().string().starts_with(kPartialFilePrefix) &&
        entry.last_write_time(gone) < a_day_ago) {
      fs::remove(entry.path(), gone);
    }
  }
}

/// What agrees with the sheet is no correction, and stays the sheet's to change.
RecordingCorrection without_listed_values(RecordingCorrection correction, const StudyState& state,
                                          std::size_t row) {
  const StudyEntry& entry = state.file.entries[row];
  if (correction.infant == state.listed_infant(row)) {
    correction.infant.reset();
  }
  if (correction.age_days == entry.age_days && entry.age_fault.empty()) {
    correction.age_days.reset();
  }
  return correction;
}

/// Also those of folders that the sheet no longer lists.
std::set<std::string> ids_in_use(const Cohort& cohort, const fs::path& study) {
  std::set<std::string> ids;
  for (const CohortRecording& recording : cohort.recordings) {
    ids.insert(recording.id);
  }
  for (const RecordingFolder& folder : list_recording_folders(study)) {
    ids.insert(folder.state.recording);
  }
  return ids;
}

}  // namespace

fs::path reserve_upload(const ReviewStudy& study) {
  const fs::path folder = uploads_folder(study.folder());
  make_private_folder(study.folder(), folder);
  remove_abandoned_uploads(folder);
  std::random_device random;
  fs::path file = folder / fmt::format("{}{:08x}{:08x}", kPartialFilePrefix, random(), random());
  if (!std::ofstream(file)) {
    throw InputError("The video cannot be written. Check the free space on the study's disk.");
  }
  return file;
}

std::string add_upload(const ReviewStudy& study, const UploadRequest& request) {
  const fs::path& folder = study.folder();
  const std::string infant = checked_infant(request.infant, folder);
  check_age(request.age_days);
  std::error_code gone;
  if (const std::uintmax_t bytes = fs::file_size(request.file, gone);
      gone || bytes == 0 || bytes > kMaxVideoBytes) {
    throw InputError("The file is empty or did not arrive whole. Add it again.");
  }
  const std::string content = sha256_of_file(request.file);
  if (Withdrawals(folder).has_content(content)) {
    throw InputError("This video is of an infant who was withdrawn, and cannot be added again.");
  }
  const Cohort cohort = read_study_state(folder).corrected_cohort();
  if (const auto same =
          std::ranges::find(cohort.recordings, content, &CohortRecording::input_sha256);
      same != cohort.recordings.end()) {
    throw InputError("The study has this video already, as recording '{}' of infant '{}'.",
                     excerpt(same->id), excerpt(same->infant));
  }
  const fs::path name = request.file_name;
  std::string key = short_key("upload " + content);
  register_upload(
      folder,
      {.recording = {.key = key,
                     .listed = {.input_sha256 = content, .infant = infant},
                     .upload_age_days = request.age_days},
       .file = request.file,
       .extension = has_recording_extension(name) ? lower_case(name.extension().string()) : "",
       .taken_ids = ids_in_use(cohort, folder)});
  return key;
}

void correct_recording(const ReviewStudy& study, const std::string& key,
                       const RecordingCorrection& correction) {
  const StudyState state = read_study_state(study.folder());
  if (state.file.cohort.recordings[state.row_of(key)].input_sha256.empty()) {
    throw InputError("This row's file could not be read. Correct the sheet and run batch again.");
  }
  RecordingCorrection checked = correction;
  if (correction.infant) {
    checked.infant = checked_infant(*correction.infant, study.folder());
  }
  check_age(correction.age_days);
  check_view(correction.view.value_or(RecordingView()));
  const RecordingDetails now = study.details(key);
  const std::string view = view_text(correction.view);
  if (view != view_text(now.correction.view) && view != view_text(now.view) && !study.source(key)) {
    throw InputError(
        "Another view needs the video, and it or the sheet has moved or changed. Put it back, or "
        "run batch with the sheet again.");
  }
  register_recordings(study.folder(), state.unregistered());
  save_correction(study.folder(), key, without_listed_values(checked, state, state.row_of(key)));
}

void remove_upload(const ReviewStudy& study, const std::string& key, RatedUpload if_rated) {
  const fs::path& folder = study.folder();
  const StudyLock lock(folder);
  const StudyState state = read_study_state(folder);
  const std::string id = state.file.cohort.recordings[state.row_of(key)].id;
  const RegisteredRecording* upload = state.review.find(key);
  if (upload == nullptr || upload->upload_file.empty()) {
    throw InputError("This recording is the sheet's. Remove its row there and run batch again.");
  }
  if (if_rated == RatedUpload::kRefuse && is_rated(folder, key)) {
    throw InputError(
        "This recording has ratings or marks, which would be lost with it. Whoever entered them "
        "must take them back first.");
  }
  // The register goes last: until then the upload is listed, and can be removed again.
  const std::string& content = upload->listed.input_sha256;
  publish(folder, read_results(without_rows(state.file, {key})), state.file.finished);
  for (const auto& [path, held] : list_recording_folders(folder)) {
    if (held.input_sha256 == content &&
        (held.recording == id || held.recording == upload->listed.id)) {
      remove_recording_folder(path);
    }
  }
  forget_contents(folder, {content});
  remove_job_file(folder, key);
  if (if_rated == RatedUpload::kRemoveWithRatings) {
    erase_recordings(folder, {key});
  } else if (!erase_unless_rated(folder, key)) {
    throw InputError(
        "This recording was rated just now, so it is kept and will be analysed again.");
  }
}

}  // namespace kinfant
