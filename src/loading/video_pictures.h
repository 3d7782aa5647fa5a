#pragma once

#include <filesystem>

#include "tracking/track_frames.h"
#include "video/distinct_pictures.h"

namespace kinfant::loading {

/// Gives a tracker the pictures of a video that really differ, and puts what it finds in them back
/// on the video's frames.
class VideoPictures {
 public:
  /// Throws as VideoReader does.
  VideoPictures(const std::filesystem::path& path, int threads);
  VideoPictures(const VideoPictures&) = delete;
  VideoPictures& operator=(const VideoPictures&) = delete;

  [[nodiscard]] const video::VideoInfo& info() const { return reader_.info(); }

  /// It must not outlive this object.
  [[nodiscard]] video::FrameSource source();

  /// From one row for each picture to one for each frame before `end_s`. A repeat gets the pose at
  /// its own time or, where the pictures are too few to tell that, none.
  [[nodiscard]] tracking::TrackResult on_frames(tracking::TrackResult tracked, double end_s) const;

  /// What is wrong with the file and its pictures before `end_s`.
  [[nodiscard]] std::vector<Finding> findings(double end_s) const;

  [[nodiscard]] int repeat_count() const { return pictures_.log().repeat_count(); }

 private:
  /// Whether repeats hide a low rate.
  [[nodiscard]] bool too_few() const;

  video::VideoReader reader_;
  video::DistinctPictures pictures_;
};

}  // namespace kinfant::loading
