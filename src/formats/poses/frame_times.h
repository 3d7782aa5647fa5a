#pragma once

#include <optional>
#include <vector>

#include "formats/poses/detections.h"

namespace kinfant::formats {

/// The time of every frame from the file's first to its last, from 0.
///
/// The file's own times are used where it has them, and frames that it skips are spaced evenly
/// between their neighbours. Throws InputError if there are neither times nor `fps`, if the two
/// disagree, or if the recording is past the limit on duration.
[[nodiscard]] std::vector<double> frame_times_s(const Detections& detections,
                                                std::optional<double> fps);

}  // namespace kinfant::formats
