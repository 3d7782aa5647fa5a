#pragma once

#include <cstdint>
#include <vector>

namespace kinfant::numeric {

/// 0 to `count` - 1 in a random order. Each pair of `seed` and `stream` gives its own, and the same
/// with every standard library, which std::shuffle does not promise.
[[nodiscard]] std::vector<int> shuffled_indices(int count, std::uint64_t seed,
                                                std::uint64_t stream = 0);

}  // namespace kinfant::numeric
