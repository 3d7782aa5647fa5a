#pragma once

#include <string>
#include <string_view>

#include "core/progress.h"
#include "review/editing/review_study.h"

namespace kinfant::review {

// In a recording's `derived_folder`.
inline constexpr std::string_view kPlayableVideoName = "playable.mp4";
/// `{"width", "height", "timesS"}`: the source's picture, and the time of each frame. It appears
/// only once the video is whole.
inline constexpr std::string_view kPlayableFramesName = "playable.json";

/// Writes those two files, and only reads the source. Throws InputError if that is out of reach or
/// is no readable video.
void prepare_playable_video(const ReviewStudy& study, const std::string& key, int threads,
                            const Progress& progress);

}  // namespace kinfant::review
