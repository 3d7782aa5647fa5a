#include "study/review_input.h"

#include <fmt/std.h>

#include "formats/corrections_file.h"
#include "ratings/recording_register.h"

namespace kinfant::study {

std::string review_stamp(const ReviewInput& input) {
  const auto& [infant, age_days, view] = input.correction;
  std::string text = fmt::format("{} {} {}", infant, age_days, view_text(view));
  for (const auto& [kind, stretch] : input.excluded) {
    text +=
        fmt::format("\n{} {} {}", ratings::rater_mark_name(kind), stretch.start_s, stretch.end_s);
  }
  if (!input.track_edits.empty()) {
    text += formats::to_corrections_csv(ratings::corrections_in(input.track_edits));
  }
  return ratings::short_key(text);
}

std::string view_text(const std::optional<RecordingView>& view) {
  if (!view) {
    return {};
  }
  const Point subject = view->subject.value_or(Point());
  return fmt::format("{} {} {} {} {} {}", subject.x, subject.y, view->rotate_deg, view->mirror,
                     view->start_s, view->end_s);
}

StudyReview::StudyReview(const std::filesystem::path& study)
    : ratings_revision_(ratings::RatingStore(study).revision()),
      ratings_(ratings::RatingStore(study).all()),
      recordings_(ratings::read_register(study)),
      track_edits_(ratings::read_track_edits(study)) {
  for (std::size_t index = 0; index < recordings_.size(); ++index) {
    index_of_[recordings_[index].key] = index;
  }
}

const ratings::RegisteredRecording* StudyReview::find(const std::string& key) const {
  const auto found = index_of_.find(key);
  return found == index_of_.end() ? nullptr : &recordings_[found->second];
}

ReviewInput StudyReview::input_for(const std::string& key) const {
  const ratings::RegisteredRecording* recording = find(key);
  if (recording == nullptr) {
    return {};
  }
  const auto rated = ratings_.find(key);
  const auto edited = track_edits_.find(key);
  return {.uploaded = !recording->upload_file.empty(),
          .correction = recording->correction,
          .excluded = rated == ratings_.end() ? std::vector<ratings::RaterMark>()
                                              : ratings::excluded_marks(rated->second),
          .track_edits =
              edited == track_edits_.end() ? std::vector<ratings::TrackEdit>() : edited->second};
}

}  // namespace kinfant::study
