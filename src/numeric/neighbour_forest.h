#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/progress.h"

namespace kinfant::numeric {

/// A direction in many dimensions. Those that are compared have one length.
using ByteVector = std::array<std::int8_t, 128>;

/// For each vector, the place of the one of another group with the largest dot product, or -1.
///
/// The search is approximate, by random projection trees (Dasgupta and Freund 2008), and takes
/// n log n time. The nearer a neighbour is, the likelier it is found. Threads never change the
/// result.
[[nodiscard]] std::vector<int> nearest_of_other_groups(std::span<const ByteVector> vectors,
                                                       std::span<const int> groups, int threads,
                                                       const Progress& progress);

}  // namespace kinfant::numeric
