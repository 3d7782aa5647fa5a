#include "study/lost_ratings.h"

#include "core/error.h"
#include "ratings/rating_store.h"
#include "study/study_file.h"

namespace kinfant::study {

void require_no_lost_ratings(const std::filesystem::path& study) {
  if (ratings::RatingStore(study).revision() == 0 && exists(study / kStudyFileName) &&
      !read_study_file(study).rating_columns.empty()) {
    throw input_error(
        "{}: its tables hold ratings, but private/ratings.sqlite is missing or empty. Put it back. "
        "To go on without the ratings, delete {} and run batch with the sheet.",
        study.string(), kStudyFileName);
  }
}

}  // namespace kinfant::study
