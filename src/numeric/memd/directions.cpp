#include "numeric/memd/directions.h"

#include <cmath>
#include <numeric>

namespace kinfant::numeric {
namespace {

constexpr std::array<int, kMemdChannels - 1> kPrimes = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31};

// The digits of `number` in `base`, mirrored about the point.
double radical_inverse(int number, int base) {
  double inverse = 0;
  for (double place = 1.0 / base; number > 0; number /= base, place /= base) {
    inverse += (number % base) * place;
  }
  return inverse;
}

}  // namespace

std::array<MemdSample, kMemdDirections> memd_directions() {
  std::array<MemdSample, kMemdDirections> directions{};
  for (int i = 1; i <= kMemdDirections; ++i) {
    MemdSample& direction = directions[i - 1];
    direction[0] = 2 * (i + 0.5) / kMemdDirections - 1;
    for (int c = 1; c < kMemdChannels; ++c) {
      direction[c] = 2 * radical_inverse(i, kPrimes[c - 1]) - 1;
    }
    direction.back() = std::abs(direction.back());
    const double length =
        std::sqrt(std::inner_product(direction.begin(), direction.end(), direction.begin(), 0.0));
    for (double& component : direction) {
      component /= length;
    }
  }
  return directions;
}

}  // namespace kinfant::numeric
