#pragma once

#include <optional>

#include "video/picture_log.h"

namespace kinfant::video {

/// A phone shares slow motion with its two ends at life's speed. Where those have kept their higher
/// rate of pictures, this gives `slow_motion` with the stretch between them.
[[nodiscard]] std::optional<Finding> slowed_middle(const PictureLog& log);

}  // namespace kinfant::video
