#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <span>
#include <vector>

namespace kinfant::numeric {

/// The rows of a `SubspaceSearch` are taken this many at a time: two of the widest vectors of
/// floats. The differences of a few hundred features then fit the fastest cache.
inline constexpr int kBlockRows = 32;

/// Tells in which subsets of the features a block of rows may have a distance below a bound. It
/// never misses one, and rules out most others at a tenth of the cost of their distances.
///
/// The differences are rounded down to single bytes, so their sums are lower bounds. All 32 sums of
/// every five features are made once, and each subset picks one of them for the five.
class SubspaceSieve {
 public:
  /// With few subsets, or too many features for sums in bytes, it rules nothing out.
  SubspaceSieve(int feature_count, const std::vector<std::vector<int>>& subsets);

  /// The memory that one query works in.
  struct Scratch {
    hwy::AlignedFreeUniquePtr<std::uint8_t[]> sums;
    std::vector<int> open;
    float scale = 0;  // From differences to bytes; 0 while nothing can be ruled out.
    std::vector<std::uint8_t> limits;
  };
  [[nodiscard]] Scratch scratch() const;

  /// Takes a bound for each subset. Until it is called, nothing is ruled out. After a block in
  /// which too few are ruled out to repay the work, the sieve rests until the next call.
  void set_bounds(std::span<const float> bounds, Scratch& scratch) const;

  /// `differences` are aligned, by feature and then by row, with one more feature of zeros.
  [[nodiscard]] std::span<const int> open_subsets(const float* differences, Scratch& scratch) const;

 private:
  int feature_count_;
  int subset_count_;
  /// Where each sum starts: by four subsets, then by group of features, then by subset.
  std::vector<std::uint16_t> picks_;
};

}  // namespace kinfant::numeric
