#pragma once

#include <span>
#include <vector>

#include "tracking/dpm/inference.h"
#include "tracking/pose.h"

namespace kinfant::tracking {

inline constexpr double kMaxScoreIfHidden = kMinJointScore / 2;

/// For each part of a placed infant, from 0 to 1 on the network's scale. It reaches
/// `kMinJointScore` only if the whole scores like an infant, the part can be seen, and no other
/// place for it is nearly as good. `thresholds` has each filter's occlusion threshold.
[[nodiscard]] std::vector<double> part_confidences(const Placement& placement,
                                                   std::span<const float> thresholds);

}  // namespace kinfant::tracking
