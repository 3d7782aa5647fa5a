#pragma once

#include <cstdint>
#include <random>

namespace kinfant::deep_learning {

/// Random numbers that depend on a seed and two counters alone, and are the same with every
/// standard library, which the standard's distributions do not promise.
class RandomDraws {
 public:
  RandomDraws(std::uint64_t seed, std::uint64_t stream, std::uint64_t part = 0) {
    std::seed_seq words{seed, seed >> 32, stream, part};
    engine_.seed(words);
  }

  [[nodiscard]] std::uint64_t bits() { return engine_(); }
  [[nodiscard]] int below(int count) { return static_cast<int>(bits() % count); }

  /// Uniform from -`reach` to `reach`.
  [[nodiscard]] double within(double reach) {
    return reach * (static_cast<double>(bits() >> 11) * 0x1p-52 - 1);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace kinfant::deep_learning
