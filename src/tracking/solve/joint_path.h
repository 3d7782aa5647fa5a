#pragma once

#include <span>
#include <vector>

#include "tracking/solve/associate.h"
#include "tracking/solve/solve.h"

namespace kinfant::tracking {

/// The path that best fits the flow and the candidates, each weighted by its probability. It gives
/// the position, the error and the score of each estimate.
[[nodiscard]] std::vector<JointEstimate> fit_path(Joint joint,
                                                  std::span<const Candidate> candidates,
                                                  std::span<const Association> associations,
                                                  const Observations& observations);

}  // namespace kinfant::tracking
