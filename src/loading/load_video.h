#pragma once

#include <filesystem>
#include <optional>

#include "loading/tracked_recording.h"
#include "video/video_reader.h"

namespace kinfant::loading {

/// Throws InputError if the trim starts past the video's end, or if it plays at a rate far from
/// `fps`, as an export in slow motion does. Returns its length as the header gives it, or 0.
double check_video_timing(const std::filesystem::path& path, const Overrides& overrides,
                          std::optional<double> fps);

/// Throws InputError for an overlay, whose skeleton a tracker would follow.
void require_plain_video(const video::VideoInfo& video, const std::filesystem::path& path);

/// Throws InputError for options that contradict each other.
void check_tracker_options(const TrackerOptions& options);

/// What provenance says of any video.
[[nodiscard]] std::vector<Setting> video_settings(const video::VideoInfo& video);

/// Tracks the infant's joints in a video, up to the end that `overrides` gives. Throws InputError.
[[nodiscard]] TrackedRecording load_video(const std::filesystem::path& path,
                                          const TrackerOptions& options, const Overrides& overrides,
                                          const Progress& progress);

}  // namespace kinfant::loading
