#pragma once

#include <vector>

#include "tracking/solve/associate.h"
#include "tracking/solve/solve.h"

namespace kinfant::tracking {

/// The places where a joint may be, in the order of their frames: its own peaks, and those of its
/// twin on the other side that the twin does not take. Each is weighted by its score, and by how it
/// fits its twin and its bone among `others`, in which any joint may be empty.
[[nodiscard]] std::vector<Candidate> candidates_of(Joint joint, const Observations& observations,
                                                   const Solution& others);

}  // namespace kinfant::tracking
