#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ratings/rating.h"
#include "ratings/rating_store.h"
#include "ratings/recording_keys.h"
#include "ratings/track_edits.h"

namespace kinfant::study {

/// What people have entered in review that affects a recording's row and result.
struct ReviewInput {
  bool uploaded = false;
  RecordingCorrection correction;
  std::vector<ratings::RaterMark> excluded;
  std::vector<ratings::TrackEdit> track_edits;
};

/// Changes with the correction, the marks and the edits of the track.
[[nodiscard]] std::string review_stamp(const ReviewInput& input);

/// The same for two views only if they are the same; empty for none.
[[nodiscard]] std::string view_text(const std::optional<RecordingView>& view);

/// A study's register and ratings, as they were when they were read.
class StudyReview {
 public:
  /// Throws InputError if they cannot be read.
  explicit StudyReview(const std::filesystem::path& study);

  [[nodiscard]] const std::vector<ratings::RegisteredRecording>& recordings() const {
    return recordings_;
  }
  [[nodiscard]] const ratings::StudyRatings& ratings() const { return ratings_; }
  [[nodiscard]] std::int64_t ratings_revision() const { return ratings_revision_; }

  [[nodiscard]] std::size_t corrected_count() const { return track_edits_.size(); }

  /// Null for a key that is not registered.
  [[nodiscard]] const ratings::RegisteredRecording* find(const std::string& key) const;

  /// Empty for such a key.
  [[nodiscard]] ReviewInput input_for(const std::string& key) const;

 private:
  std::int64_t ratings_revision_;  // Read first, so that the ratings are never older.
  ratings::StudyRatings ratings_;
  std::vector<ratings::RegisteredRecording> recordings_;
  std::map<std::string, std::vector<ratings::TrackEdit>> track_edits_;
  std::map<std::string, std::size_t> index_of_;
};

/// The code of the finding that leaves a rater's mark out of the measures, as "marked_crying".
[[nodiscard]] inline std::string marked_code(ratings::RaterMarkKind kind) {
  return "marked_" + std::string(ratings::rater_mark_name(kind));
}

}  // namespace kinfant::study
