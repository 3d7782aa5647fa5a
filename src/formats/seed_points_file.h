#pragma once

#include <filesystem>
#include <vector>

#include "core/body_segments.h"

namespace kinfant::formats {

/// Reads the seed points for the flow tracker, as docs/reference/flow-tracker.md describes them,
/// and returns them in order of time. `picture_size` is the video's width and height. Throws
/// InputError.
[[nodiscard]] std::vector<SeedPoints> read_seed_points(const std::filesystem::path& path,
                                                       Point picture_size);

}  // namespace kinfant::formats
