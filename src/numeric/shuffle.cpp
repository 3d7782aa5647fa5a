#include "numeric/shuffle.h"

#include <numeric>
#include <random>

namespace kinfant::numeric {

std::vector<int> shuffled_indices(int count, std::uint64_t seed, std::uint64_t stream) {
  std::seed_seq words{seed, seed >> 32, stream, stream >> 32};
  std::mt19937_64 engine(words);
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  for (int i = count - 1; i > 0; --i) {
    std::swap(indices[i], indices[engine() % (i + 1)]);  // The bias is below one in 2^32.
  }
  return indices;
}

}  // namespace kinfant::numeric
