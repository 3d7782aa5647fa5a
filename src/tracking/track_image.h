#pragma once

#include "core/worker_pool.h"
#include "tracking/pose_estimator.h"

namespace kinfant {

/// The infant's joints in a still picture, each with its score however low, by the search that
/// also finds the infant in a video. All are missing if nothing looks like a body.
[[nodiscard]] Pose track_image(const Picture& picture, const PoseEstimator& estimator,
                               WorkerPool& pool);

}  // namespace kinfant
