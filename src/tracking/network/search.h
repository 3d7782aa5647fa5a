#pragma once

#include <vector>

#include "core/worker_pool.h"
#include "tracking/pose_estimator.h"

namespace kinfant {

/// Looks for bodies that lie in any direction, with the pose network alone: a detector trained on
/// upright adults misses infants. Gives the best first, and keeps doubtful ones: check the score.
[[nodiscard]] std::vector<Sighting> find_bodies(const Picture& picture,
                                                const PoseEstimator& estimator,
                                                const SearchOptions& options, WorkerPool& pool);

/// Whether two poses lie on one body, whichever way each takes it to point.
[[nodiscard]] bool same_body(const Pose& a, const Pose& b);

}  // namespace kinfant
