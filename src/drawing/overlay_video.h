#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/progress.h"
#include "kinfant/pose_track.h"

namespace kinfant::drawing {

/// What is drawn on a video. Several threads call the functions at once.
struct Overlay {
  const PoseTrack& track;  // One frame for each of the video's, up to where the overlay ends.
  bool mirror = false;     // Whether the track is of the video's mirror image.
  std::function<bool(int frame, int point)> uncertain;
  std::function<std::string(int frame)> left_out;  // Why, in ASCII; empty for a frame that is used.
};

/// Writes the video with its stick figure, a legend and each frame's number. Without a `video`, the
/// figure lies on a plain ground. Take `path` from StagedFiles::reserve. Throws InputError.
void write_overlay(const std::filesystem::path& video, const Overlay& overlay,
                   const std::filesystem::path& path, int threads, const Progress& progress);

/// Whether `write_overlay` wrote this file.
[[nodiscard]] bool is_overlay(const std::filesystem::path& path);

}  // namespace kinfant::drawing
