#pragma once

#include <span>
#include <vector>

#include "tracking/solve/associate.h"
#include "tracking/solve/solve.h"

namespace kinfant::tracking {

/// One joint's candidates, with a person's points for that joint in place of those in their frames.
/// As far as the flow can carry a point, it is a candidate too, and those that lie elsewhere lose
/// weight. Of two points in one frame, the later counts.
[[nodiscard]] std::vector<Candidate> with_fixed_points(std::vector<Candidate> candidates,
                                                       std::span<const FixedPoint> fixed_points,
                                                       const Observations& observations);

}  // namespace kinfant::tracking
