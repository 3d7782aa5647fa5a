#pragma once

#include <memory>

#include "kinfant/track_video.h"
#include "tracking/estimator.h"

namespace kinfant::loading {

/// A caller's estimator as the tracker takes it. Throws InputError if it lacks a limb joint, and
/// while it tracks, if it gives another number of points than its skeleton has.
[[nodiscard]] std::shared_ptr<const tracking::Estimator> as_estimator(
    std::shared_ptr<const PoseEstimator> own);

}  // namespace kinfant::loading
