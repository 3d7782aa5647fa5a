#pragma once

#include <filesystem>
#include <optional>

#include "pipeline/load_network.h"
#include "pipeline/overrule.h"
#include "pipeline/recording.h"
#include "video/video_reader.h"

namespace kinfant {

enum class TrackerKind { kNetwork, kParts, kFlow };

struct TrackerOptions {
  TrackerKind kind = TrackerKind::kNetwork;
  std::filesystem::path marks;  // For the flow tracker; empty to have the network place them.
  NetworkOptions network;       // Its `model` also names a part model.
  bool per_frame = false;
  bool adapt = true;  // Whether the network may adapt to the video, where it `can_adapt`.
  int threads = 1;

  [[nodiscard]] bool can_adapt() const { return kind != TrackerKind::kParts && !per_frame; }
};

/// Throws InputError if the trim starts past the video's end, or if it plays at a rate far from
/// `fps`, as an export in slow motion does. Returns its length as the header gives it, or 0.
double check_video_timing(const std::filesystem::path& path, const Overrules& overrules,
                          std::optional<double> fps);

/// What provenance says of any video.
[[nodiscard]] std::vector<Setting> video_settings(const VideoInfo& video);

/// Tracks the infant's joints in a video, up to the end that `overrules` gives. Throws InputError.
[[nodiscard]] Recording load_video(const std::filesystem::path& path, const TrackerOptions& options,
                                   const Overrules& overrules, std::optional<Point> subject,
                                   const Progress& progress);

}  // namespace kinfant
