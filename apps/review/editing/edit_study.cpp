#include "review/editing/edit_study.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <random>

#include "batch/job_file.h"
#include "cohort/id_spellings.h"
#include "cohort/input_search.h"
#include "cohort/label.h"
#include "cohort/loose_key.h"
#include "cohort/private_folder.h"
#include "core/age.h"
#include "core/error.h"
#include "core/limits.h"
#include "formats/sheets/date_mask.h"
#include "formats/text.h"
#include "kinfant/recording.h"
#include "ratings/recording_register.h"
#include "study/content_hashes.h"
#include "study/publish.h"
#include "study/recording_folders.h"
#include "study/study_lock.h"
#include "study/study_state.h"
#include "study/withdrawals.h"
#include "system/sha256.h"
#include "system/staged_files.h"

namespace kinfant::review {
namespace fs = std::filesystem;
namespace {

std::string checked_infant(std::string_view typed, const fs::path& study) {
  constexpr std::size_t kMaxBytes = 100;
  std::string id(formats::trim(typed));
  formats::require_utf8(id, "The infant's id");
  if (cohort::is_blank_label(id) || id.size() > kMaxBytes ||
      std::ranges::any_of(id, [](unsigned char c) { return c < ' '; })) {
    throw input_error("Give the infant's id: a study code of up to {} letters.", kMaxBytes);
  }
  if (formats::DateMask()(id, formats::DateContext::kText) != id) {
    throw input_error(
        "The infant's id holds a date, which would go into every output. Use a study code.");
  }
  if (study::Withdrawals(study).has_infant(id)) {
    throw input_error("This infant was withdrawn from the study, and cannot be added again.");
  }
  return id;
}

/// The id as the other recordings spell it. Like `batch`, it refuses 7 beside 007.
std::string spelled_as_in(const std::vector<CohortRecording>& others, const std::string& id) {
  for (const CohortRecording& other : others) {
    if (cohort::loose_key(other.infant) == cohort::loose_key(id)) {
      return other.infant;
    }
  }
  for (const CohortRecording& other : others) {
    if (cohort::id_key(other.infant) == cohort::id_key(id)) {
      throw input_error(
          "The study has an infant '{}', which a spreadsheet cannot tell from '{}'. Spell it "
          "alike, or give another infant another id.",
          formats::excerpt(other.infant), formats::excerpt(id));
    }
  }
  return id;
}

void check_age(std::optional<int> age_days) {
  if (age_days) {
    std::ignore = parse_age_days(format_age(*age_days));
  }
}

void check_view(const RecordingView& view) {
  Overrides{.start_s = view.start_s, .end_s = view.end_s, .rotate_deg = view.rotate_deg}.validate();
  if (view.subject && !(view.subject->present() && view.subject->x >= 0 && view.subject->y >= 0)) {
    throw input_error("The point on the infant lies outside the picture.");
  }
}

void remove_abandoned_uploads(const fs::path& folder) {
  const auto a_day_ago = fs::file_time_type::clock::now() - std::chrono::days(1);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::error_code gone;
    if (entry.path().filename().string().starts_with(system::kPartialFilePrefix) &&
        entry.last_write_time(gone) < a_day_ago) {
      fs::remove(entry.path(), gone);
    }
  }
}

/// What agrees with the sheet is no correction, and stays the sheet's to change.
RecordingCorrection without_listed_values(RecordingCorrection correction,
                                          const study::StudyState& state, std::size_t row) {
  const cohort::StudyEntry& entry = state.file.entries[row];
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
  for (const study::RecordingFolder& folder : study::list_recording_folders(study)) {
    ids.insert(folder.state.recording);
  }
  return ids;
}

}  // namespace

fs::path reserve_upload(const ReviewStudy& study) {
  const fs::path folder = cohort::uploads_folder(study.folder());
  cohort::make_private_folder(study.folder(), folder);
  remove_abandoned_uploads(folder);
  std::random_device random;
  fs::path file =
      folder / fmt::format("{}{:08x}{:08x}", system::kPartialFilePrefix, random(), random());
  if (!std::ofstream(file)) {
    throw input_error("The video cannot be written. Check the free space on the study's disk.");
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
    throw input_error("The file is empty or did not arrive whole. Add it again.");
  }
  const std::string content = system::sha256_of_file(request.file);
  if (study::Withdrawals(folder).has_content(content)) {
    throw input_error("This video is of an infant who was withdrawn, and cannot be added again.");
  }
  const Cohort cohort = study::read_study_state(folder).corrected_cohort();
  if (const auto same =
          std::ranges::find(cohort.recordings, content, &CohortRecording::input_sha256);
      same != cohort.recordings.end()) {
    throw input_error("The study has this video already, as recording '{}' of infant '{}'.",
                      formats::excerpt(same->id), formats::excerpt(same->infant));
  }
  const fs::path name = request.file_name;
  std::string key = ratings::short_key("upload " + content);
  ratings::register_upload(
      folder, {.recording = {.key = key,
                             .listed = {.input_sha256 = content,
                                        .infant = spelled_as_in(cohort.recordings, infant)},
                             .upload_age_days = request.age_days},
               .file = request.file,
               .extension = cohort::has_recording_extension(name)
                                ? formats::lower_case(name.extension().string())
                                : "",
               .taken_ids = ids_in_use(cohort, folder)});
  return key;
}

void correct_recording(const ReviewStudy& study, const std::string& key,
                       const RecordingCorrection& correction) {
  const study::StudyState state = study::read_study_state(study.folder());
  if (state.file.cohort.recordings[state.row_of(key)].input_sha256.empty()) {
    throw input_error("This row's file could not be read. Correct the sheet and run batch again.");
  }
  RecordingCorrection checked = correction;
  if (correction.infant) {
    std::vector<CohortRecording> others = state.corrected_cohort().recordings;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(state.row_of(key)));
    checked.infant = spelled_as_in(others, checked_infant(*correction.infant, study.folder()));
  }
  check_age(correction.age_days);
  check_view(correction.view.value_or(RecordingView()));
  const RecordingDetails now = study.details(key);
  const std::string view = study::view_text(correction.view);
  if (view != study::view_text(now.correction.view) && view != study::view_text(now.view) &&
      !study.source(key)) {
    throw input_error(
        "Another view needs the video, and it or the sheet has moved or changed. Put it back, or "
        "run batch with the sheet again.");
  }
  ratings::register_recordings(study.folder(), state.unregistered());
  ratings::save_correction(study.folder(), key,
                           without_listed_values(checked, state, state.row_of(key)));
}

void remove_upload(const ReviewStudy& study, const std::string& key, RatedUpload if_rated) {
  const fs::path& folder = study.folder();
  const study::StudyLock lock(folder);
  const study::StudyState state = study::read_study_state(folder);
  const std::string id = state.file.cohort.recordings[state.row_of(key)].id;
  const ratings::RegisteredRecording* upload = state.review.find(key);
  if (upload == nullptr || upload->upload_file.empty()) {
    throw input_error("This recording is the sheet's. Remove its row there and run batch again.");
  }
  if (if_rated == RatedUpload::kRefuse && ratings::is_rated(folder, key)) {
    throw input_error(
        "This recording has ratings, marks or corrections, which would be lost with it. Whoever "
        "entered them "
        "must take them back first.");
  }
  // The register goes last: until then the upload is listed, and can be removed again.
  const std::string& content = upload->listed.input_sha256;
  study::publish(folder, study::read_results(study::without_rows(state.file, {key})),
                 state.file.finished);
  for (const auto& [path, held] : study::list_recording_folders(folder)) {
    if (held.input_sha256 == content &&
        (held.recording == id || held.recording == upload->listed.id)) {
      study::remove_recording_folder(path);
    }
  }
  study::forget_contents(folder, {content});
  batch::remove_job_file(folder, key);
  if (if_rated == RatedUpload::kRemoveWithRatings) {
    ratings::erase_recordings(folder, {key});
  } else if (!ratings::erase_unless_rated(folder, key)) {
    throw input_error(
        "This recording was rated just now, so it is kept and will be analysed again.");
  }
}

}  // namespace kinfant::review
