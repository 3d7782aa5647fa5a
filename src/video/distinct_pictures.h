#pragma once

#include <deque>

#include "video/picture_log.h"
#include "video/repeat_cadence.h"
#include "video/video_reader.h"

namespace kinfant::video {

/// Gives a video as the camera took it: without the frames that an export repeated, and with the
/// others evenly spaced again. A video with no repeats passes unchanged.
///
/// A repeat shows only between pictures that clearly differ. Elsewhere it is told by the
/// cadence of those that showed or, if they have none, passed on.
class DistinctPictures {
 public:
  explicit DistinctPictures(FrameSource frames) : frames_(std::move(frames)) {}

  /// Reads a few pictures ahead. Throws what the source threw.
  [[nodiscard]] std::optional<VideoFrame> next();

  /// Of the pictures that were given, and their frames.
  [[nodiscard]] const PictureLog& log() const { return log_; }

 private:
  struct Seen {
    std::optional<VideoFrame> frame;  // Until it is given.
    double time_s = 0;
    cv::Mat thumbnail;
    PictureChange change;
    std::vector<double> repeat_times_s;
    double repeated_s = 0;  // How long repeats were shown before it, in all.
  };

  [[nodiscard]] const Seen* unsorted(std::size_t index);
  [[nodiscard]] std::size_t evident_repeats();
  [[nodiscard]] bool change_less_than(std::size_t count, double most) const;
  [[nodiscard]] bool may_be_repeats(std::size_t count);
  [[nodiscard]] std::size_t repeats_of_last();
  [[nodiscard]] bool sort_one();
  [[nodiscard]] double true_time_s() const;
  [[nodiscard]] bool after_cut() const;

  FrameSource frames_;
  bool ended_ = false;
  std::deque<Seen> pictures_;  // A few before and after the next to be given,
  int next_ = 0;               // which is this one.
  std::deque<Seen> unsorted_;  // The frames after them, which may be repeats.
  int sorted_frames_ = 0;
  RepeatCadence cadence_;
  PictureLog log_;
};

}  // namespace kinfant::video
