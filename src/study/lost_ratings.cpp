#include "study/lost_ratings.h"

#include "core/error.h"
#include "ratings/rating_store.h"
#include "ratings/track_edits.h"
#include "study/stored_tracking.h"
#include "study/study_file.h"

namespace kinfant::study {

void require_no_lost_ratings(const std::filesystem::path& study) {
  if (!exists(study / kStudyFileName)) {
    return;
  }
  const bool had_edits = ratings::ever_had_track_edits(study);
  std::error_code absent;
  for (const std::filesystem::directory_entry& folder :
       std::filesystem::directory_iterator(study / kRecordingsFolderName, absent)) {
    if (!had_edits && exists(folder.path() / kUncorrectedFolderName, absent)) {
      throw input_error(
          "{}: has corrected tracks, but private/ratings.sqlite, which holds the corrections, is "
          "missing or has none. Put it back. To track that video again without them, delete {}.",
          study.string(), folder.path().string());
    }
  }
  if (ratings::RatingStore(study).revision() == 0 &&
      !read_study_file(study).rating_columns.empty()) {
    throw input_error(
        "{}: its tables hold ratings, but private/ratings.sqlite is missing or empty. Put it back. "
        "To go on without the ratings, delete {} and run batch with the sheet.",
        study.string(), kStudyFileName);
  }
}

}  // namespace kinfant::study
