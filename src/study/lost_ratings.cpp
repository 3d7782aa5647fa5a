#include "study/lost_ratings.h"

#include "core/error.h"
#include "ratings/rating_store.h"
#include "ratings/recording_register.h"
#include "study/recording_folders.h"
#include "study/stored_tracking.h"
#include "study/study_file.h"

namespace kinfant::study {

void require_no_lost_ratings(const std::filesystem::path& study) {
  if (!exists(study / kStudyFileName)) {
    return;
  }
  for (const RecordingFolder& folder : ratings::register_revision(study) == 0
                                           ? list_recording_folders(study)
                                           : std::vector<RecordingFolder>()) {
    if (const std::filesystem::path kept = folder.path / kUncorrectedFolderName; exists(kept)) {
      throw input_error(
          "{}: has corrected tracks, but private/ratings.sqlite, which holds the corrections, is "
          "missing or empty. Put it back. To track that video again without them, delete {}.",
          study.string(), folder.path.string());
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
