#pragma once

#include <filesystem>
#include <optional>

#include "pipeline/load_network.h"
#include "pipeline/overrule.h"
#include "pipeline/recording.h"

namespace kinfant {

struct TrackerOptions {
  NetworkOptions network;
  bool per_frame = false;
  int threads = 1;
};

/// Tracks the infant in a video, up to the end that `overrules` gives. Throws InputError.
[[nodiscard]] Recording load_video(const std::filesystem::path& path, const TrackerOptions& options,
                                   const Overrules& overrules, std::optional<Point> subject,
                                   const Progress& progress);

}  // namespace kinfant
