#include "study/study_state.h"

#include <algorithm>
#include <set>

#include "cohort/input_search.h"
#include "core/error.h"
#include "formats/text.h"
#include "study/listed_rows.h"
#include "study/publish.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

StudyFile with_new_uploads(StudyFile file, const StudyReview& review, const fs::path& study) {
  std::set<std::string> keys;
  for (const cohort::StudyEntry& entry : file.entries) {
    keys.insert(entry.key);
  }
  for (const ratings::RegisteredRecording& upload : review.recordings()) {
    if (upload.upload_file.empty() || keys.contains(upload.key)) {
      continue;
    }
    cohort::CohortRow row = row_of_upload(study, upload, file.cohort.columns.size());
    row.recording.id = upload.listed.id;
    row.recording.input_sha256 = upload.listed.input_sha256;
    row.recording.message = kNotAnalysedYet;
    file.entries.push_back(entry_of(row, upload.key));
    file.entries.back().is_video =
        cohort::has_video_extension(row.input) || !cohort::has_recording_extension(row.input);
    file.cohort.recordings.push_back(std::move(row.recording));
    file.rating_columns.clear();
  }
  return file;
}

}  // namespace

bool StudyState::waits(std::size_t row) const {
  const cohort::StudyEntry& entry = file.entries[row];
  return entry.review_stamp != review_stamp(review.input_for(entry.key));
}

bool StudyState::lags_behind_review() const {
  for (std::size_t row = 0; row < file.entries.size(); ++row) {
    if (waits(row)) {
      return true;
    }
  }
  return file.ratings_revision != review.ratings_revision();
}

const std::string& StudyState::listed_infant(std::size_t row) const {
  const ratings::RegisteredRecording* known = review.find(file.entries[row].key);
  return known != nullptr ? known->listed.infant : file.cohort.recordings[row].infant;
}

Cohort StudyState::corrected_cohort() const {
  Cohort cohort = file.cohort;
  for (std::size_t row = 0; row < file.entries.size(); ++row) {
    if (const ratings::RegisteredRecording* known = review.find(file.entries[row].key)) {
      const std::optional<int> age_days = known->correction.age_days;
      cohort.recordings[row].infant = known->infant();
      cohort.recordings[row].age_days = age_days ? age_days : file.entries[row].age_days;
    }
  }
  return with_one_spelling(std::move(cohort));
}

std::vector<ratings::RegisteredRecording> StudyState::unregistered() const {
  std::vector<ratings::RegisteredRecording> recordings;
  for (std::size_t row = 0; row < file.entries.size(); ++row) {
    const cohort::StudyEntry& entry = file.entries[row];
    const CohortRecording& recording = file.cohort.recordings[row];
    if (!recording.input_sha256.empty() && review.find(entry.key) == nullptr) {
      recordings.push_back({entry.key, identity_of(recording, entry.options)});
    }
  }
  return recordings;
}

std::size_t StudyState::row_of(const std::string& key) const {
  const auto found = std::ranges::find(file.entries, key, &cohort::StudyEntry::key);
  if (found == file.entries.end()) {
    throw input_error("The study has no recording with the key '{}'. It may have been removed.",
                      formats::excerpt(key));
  }
  return found - file.entries.begin();
}

StudyState read_study_state(const fs::path& study) {
  StudyFile file = read_study_file(study);
  StudyReview review(study);
  file = with_new_uploads(std::move(file), review, study);
  return {std::move(file), std::move(review)};
}

StudyFile without_rows(StudyFile file, const std::vector<std::string>& keys) {
  StudyFile rest{.cohort = {.columns = std::move(file.cohort.columns)}, .finished = file.finished};
  for (std::size_t row = 0; row < file.entries.size(); ++row) {
    if (std::ranges::find(keys, file.entries[row].key) == keys.end()) {
      rest.cohort.recordings.push_back(std::move(file.cohort.recordings[row]));
      rest.entries.push_back(std::move(file.entries[row]));
    }
  }
  return rest;
}

}  // namespace kinfant::study
