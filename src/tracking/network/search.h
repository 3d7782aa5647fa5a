#pragma once

#include <vector>

#include "system/worker_pool.h"
#include "tracking/estimator.h"

namespace kinfant::tracking {

/// Looks for bodies that lie in any direction, with the pose network alone: a detector trained on
/// upright adults misses infants. Gives the best first, and keeps doubtful ones: check the score.
[[nodiscard]] std::vector<Sighting> find_bodies(const video::Picture& picture,
                                                const Estimator& estimator,
                                                const SearchOptions& options,
                                                system::WorkerPool& pool);

/// Whether two poses lie on one body, whichever way each takes it to point.
[[nodiscard]] bool same_body(const Pose& a, const Pose& b);

}  // namespace kinfant::tracking
