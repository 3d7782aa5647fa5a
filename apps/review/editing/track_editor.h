#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "review/editing/review_study.h"
#include "tracking/correct/doubt.h"

namespace kinfant::review {

/// A recording's track with all its corrections, as its next analysis will have it.
struct EditedTrack {
  PoseTrack track;
  bool mirrored = false;
  bool carries = false;  // Whether a correction reaches the frames around it.
  tracking::Doubts doubts;
  std::vector<tracking::DoubtfulMoment> moments;
  std::vector<ratings::TrackEdit> edits;  // In the track's own pixels and sides.
};

/// Corrects the tracks of a study's videos. It answers at once from what the tracker saw, while
/// `batch` brings the measures up to date. Any thread may call it, and all its calls throw
/// InputError with a message fit for the user.
class TrackEditor {
 public:
  /// The study must outlive this.
  explicit TrackEditor(const ReviewStudy& study);
  ~TrackEditor();

  [[nodiscard]] EditedTrack track(const std::string& key);

  /// The edit is on the disk when this returns. `mirrored` is that of the track that it was made
  /// on.
  void add(const std::string& key, ratings::TrackEdit edit, bool mirrored);

 private:
  struct OpenTrack;
  OpenTrack& open(const std::string& key);

  const ReviewStudy& study_;
  std::mutex mutex_;
  std::unique_ptr<OpenTrack> last_;  // Kept, with what has been solved of it.
};

}  // namespace kinfant::review
