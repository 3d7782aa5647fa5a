#pragma once

#include <string>

#include "core/pose_track.h"

namespace kinfant {

/// The text of Kinfant's pose file. Reading it back gives exactly the same numbers.
[[nodiscard]] std::string to_kinfant_csv(const PoseTrack& track);

}  // namespace kinfant
