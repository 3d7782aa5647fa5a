#pragma once

#include <hwy/aligned_allocator.h>

#include <array>
#include <span>

#include "numeric/memd/directions.h"
#include "numeric/memd/envelope_sums.h"
#include "numeric/memd/extrema.h"

namespace kinfant::numeric {

/// Finds the envelopes of signals of one length, and keeps its memory from one to the next.
class EnvelopeFinder {
 public:
  explicit EnvelopeFinder(int sample_count);

  /// Averaged over the directions in which the signal has three or more turning points; null if
  /// there is none. The amplitude is given for the first `amplitude_count` samples. The result is
  /// valid until the next call.
  [[nodiscard]] const Envelopes* find(std::span<const MemdSample> signal, int amplitude_count);

 private:
  std::array<MemdSample, kMemdDirections> directions_ = memd_directions();
  int stride_;                        // The sample count, rounded up to whole tiles.
  hwy::AlignedVector<double> tiles_;  // The signal, channel by channel within each tile of samples.
  hwy::AlignedVector<double> projections_;  // A few directions' series, `stride_` apart.
  KnotFinder knots_;
  EnvelopeSums sums_;
};

}  // namespace kinfant::numeric
