#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "core/progress.h"
#include "video/picture.h"

namespace kinfant::video {

struct CopyOptions {
  int max_long_side = 960;  // Sharp on a laptop, and a quarter of the work of a phone's picture.
  int min_long_side = 0;
  int key_frame_interval = 15;  // A step back decodes up to this many frames.
  int max_frames = std::numeric_limits<int>::max();
  bool mirror = false;
  std::string comment;
  /// Draws on a frame of the copy, whose pixels are `scale` times the source's along each axis.
  /// Several threads call it at once.
  std::function<void(cv::Mat& rgb, int frame, cv::Size2d scale)> paint;
  const char* task = "Preparing the video";
  int threads = 1;
};

struct PlayableFrames {
  cv::Size size;                // Of the source as a player shows it, not of the copy.
  std::vector<double> times_s;  // One for each frame of the source and of the copy.
};

/// Writes a copy that any browser plays, and in which no browser can place a frame differently
/// from `VideoReader`: the same frames at the same times, upright, with square pixels, as H.264 in
/// MP4, without the source's sound or metadata. The copy fills the same rectangle as the source's
/// picture. Take `copy` from StagedFiles::reserve. Throws InputError.
[[nodiscard]] PlayableFrames write_playable_copy(const std::filesystem::path& source,
                                                 const std::filesystem::path& copy,
                                                 const CopyOptions& options,
                                                 const Progress& progress);

}  // namespace kinfant::video
