#pragma once

#include <span>

#include "tracking/pose.h"

namespace kinfant::tracking {

/// Below this, a body is clearly built like an infant.
inline constexpr double kInfantBuild = 0.5;

/// From here up, a body is taken for an adult's.
inline constexpr double kAdultBuild = 0.7;

/// How grown-up a body's proportions are over these poses: 0 for a typical infant's, 1 for a
/// typical adult's. Only confident joints count. NaN if too few are seen to tell.
[[nodiscard]] double build_of(std::span<const Pose> poses);

}  // namespace kinfant::tracking
