#pragma once

#include "pipeline/load_video.h"

namespace kinfant {

/// Follows the six body parts in a video with the flow tracker, from the marks file that `options`
/// names, or else from marks that the pose network places. Throws InputError.
[[nodiscard]] Recording load_parts(const std::filesystem::path& path, const TrackerOptions& options,
                                   const Overrules& overrules, std::optional<Point> subject,
                                   const Progress& progress);

}  // namespace kinfant
