#pragma once

#include "loading/load_video.h"

namespace kinfant::loading {

/// Follows the six body segments in a video with the flow tracker, from the seed point file that
/// `options` names, or else from seed points that the pose network places. Throws InputError.
[[nodiscard]] Recording load_segments(const std::filesystem::path& path,
                                      const TrackerOptions& options, const Overrides& overrides,
                                      const Progress& progress);

}  // namespace kinfant::loading
