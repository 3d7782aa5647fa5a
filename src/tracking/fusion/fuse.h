#pragma once

#include <vector>

#include "tracking/fusion/observation.h"

namespace kinfant {

/// One pose for each observation, from `fuse_joint`. An elbow, wrist, knee or ankle that would
/// make its bone much longer than it is elsewhere in the run is neither an anchor nor a result.
[[nodiscard]] std::vector<Pose> fuse(const Observations& observations);

}  // namespace kinfant
