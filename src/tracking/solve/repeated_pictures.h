#pragma once

#include <vector>

#include "tracking/solve/solve.h"

namespace kinfant {

/// A video that was converted to a higher rate shows some pictures twice, and a limb would seem to
/// halt there and then leap. In such a frame, a joint that goes on the same way afterwards is put
/// between its places in the frames on either side.
[[nodiscard]] std::vector<JointEstimate> across_repeated_pictures(std::vector<JointEstimate> path,
                                                                  const Observations& observations);

}  // namespace kinfant
