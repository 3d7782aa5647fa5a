#pragma once

#include <filesystem>
#include <opencv2/core/types.hpp>
#include <vector>

#include "core/progress.h"

namespace kinfant::video {

/// Sharp on a laptop's screen, and a quarter of the work of a phone's full picture.
inline constexpr int kPlayableLongSide = 960;

struct PlayableFrames {
  cv::Size size;                // Of the source as a player shows it, not of the copy.
  std::vector<double> times_s;  // One for each frame of the source and of the copy.
};

/// Writes a copy that any browser plays, and in which no browser can place a frame differently
/// from `VideoReader`: the same frames at the same times, upright, with square pixels, as H.264 in
/// MP4, without sound or metadata. The copy fills the same rectangle as the source's picture, at no
/// more than `kPlayableLongSide`. Take `copy` from StagedFiles::reserve. Throws InputError.
[[nodiscard]] PlayableFrames write_playable_copy(const std::filesystem::path& source,
                                                 const std::filesystem::path& copy, int threads,
                                                 const Progress& progress);

}  // namespace kinfant::video
