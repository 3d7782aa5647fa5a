#pragma once

#include <filesystem>
#include <vector>

#include "core/body_parts.h"

namespace kinfant {

/// Reads the marks for the flow tracker, as docs/reference/flow-tracker.md describes them, and
/// returns them in order of time. `picture_size` is the video's width and height. Throws
/// InputError.
[[nodiscard]] std::vector<PartMark> read_marks(const std::filesystem::path& path,
                                               Point picture_size);

}  // namespace kinfant
