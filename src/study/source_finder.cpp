#include "study/source_finder.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "ratings/recording_register.h"
#include "study/listed_rows.h"
#include "study/saved_batch.h"
#include "system/file_stamp.h"

namespace kinfant::study {
namespace fs = std::filesystem;

std::optional<RecordingSource> SourceFinder::find(const StudyState& state, std::size_t row) {
  const cohort::StudyEntry& entry = state.file.entries[row];
  if (const ratings::RegisteredRecording* known = state.review.find(entry.key);
      known != nullptr && !known->upload_file.empty()) {
    const fs::path path = ratings::upload_path(study_, *known);
    return fs::exists(path) ? std::optional(RecordingSource{path}) : std::nullopt;
  }
  const std::string& sha256 = state.file.cohort.recordings[row].input_sha256;
  if (sha256.empty()) {
    return std::nullopt;
  }
  read_sheet_if_changed();
  // Names that differ only in a date are alike here. The likeliest file is read first.
  std::vector<const cohort::CohortRow*> alike;
  for (auto [listed, end] = rows_.equal_range(entry.file); listed != end; ++listed) {
    alike.push_back(&listed->second);
  }
  std::ranges::stable_sort(alike, {}, [&](const cohort::CohortRow* listed) {
    return std::pair(listed->recording.infant != state.listed_infant(row),
                     listed->number != entry.number);
  });
  for (const cohort::CohortRow* listed : alike) {
    if (holds(listed->input, sha256)) {
      return RecordingSource{listed->input, listed->mask};
    }
  }
  return std::nullopt;
}

void SourceFinder::read_sheet_if_changed() {
  const std::optional<SavedBatch> saved = read_saved_batch(study_);
  if (!saved || saved->sheet.empty()) {
    return;
  }
  const std::string stamp = system::file_stamp(saved_batch_path(study_)).text + " " +
                            system::file_stamp(saved->sheet).text;
  if (std::exchange(stamp_, stamp) == stamp) {
    return;
  }
  hashes_.merge(read_known_hashes(study_));
  rows_.clear();
  try {
    for (cohort::CohortRow& row :
         cohort::read_cohort_sheet(saved->sheet, saved->sheet_options).rows) {
      std::string file = masked_file(row);
      rows_.emplace(std::move(file), std::move(row));
    }
  } catch (const InputError&) {
    stamp_.clear();  // A sheet that is gone leads to no file, and is tried again.
  }
}

bool SourceFinder::holds(const fs::path& path, const std::string& sha256) {
  try {
    const ContentHash hash = hash_input(path, hashes_);
    if (!hash.stamp.empty()) {
      hashes_[hash.stamp] = hash.sha256;
    }
    return hash.sha256 == sha256;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace kinfant::study
