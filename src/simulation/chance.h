#pragma once

#include <cstdint>
#include <string_view>

namespace kinfant::simulation {

/// Seeded random numbers that are looked up by name and index, not drawn in turn.
///
/// A value depends on the seed and its path alone, so a simulated infant can be evaluated at any
/// time, in any order and on any thread, and a new trait leaves the others as they were.
class Chance {
 public:
  constexpr explicit Chance(std::uint64_t seed) : key_(mix(seed)) {}

  /// An independent branch.
  [[nodiscard]] constexpr Chance at(std::int64_t index) const {
    return Chance(key_ ^ static_cast<std::uint64_t>(index));
  }
  [[nodiscard]] constexpr Chance of(std::string_view name) const {
    std::uint64_t key = key_;
    for (const char letter : name) {
      key = (key ^ static_cast<unsigned char>(letter)) * 0x100000001b3;  // FNV-1a.
    }
    return Chance(key);
  }

  // Each of these is a view of this branch's one value: calling it again gives the same.
  [[nodiscard]] constexpr std::uint64_t bits() const { return key_; }
  [[nodiscard]] constexpr double uniform(double low = 0, double high = 1) const {
    return low + (high - low) * static_cast<double>(key_ >> 11) * 0x1p-53;
  }
  [[nodiscard]] constexpr int below(int count) const { return static_cast<int>(uniform(0, count)); }
  [[nodiscard]] double normal() const;

  /// A smooth random curve with mean 0 and variance 1, which changes course about once per unit
  /// of `x` and has a continuous second derivative.
  [[nodiscard]] double curve(double x) const;

 private:
  /// The output function of SplitMix64 (Steele, Lea and Flood 2014).
  static constexpr std::uint64_t mix(std::uint64_t z) {
    z += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t key_;
};

}  // namespace kinfant::simulation
