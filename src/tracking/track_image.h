#pragma once

#include "system/worker_pool.h"
#include "tracking/estimator.h"

namespace kinfant::tracking {

/// The infant's joints in a still picture, each with its score however low, by the search that
/// also finds the infant in a video. All are missing if nothing looks like a body.
[[nodiscard]] Pose track_image(const video::Picture& picture, const Estimator& estimator,
                               system::WorkerPool& pool);

}  // namespace kinfant::tracking
