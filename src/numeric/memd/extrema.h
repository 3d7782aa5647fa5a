#pragma once

#include <span>
#include <vector>

#include "numeric/memd/spline.h"

namespace kinfant::numeric {

/// The knots of a series' two envelopes, in order of time.
struct EnvelopeKnots {
  std::vector<SplineKnot> maxima;
  std::vector<SplineKnot> minima;
};

/// Finds the knots of envelopes, and keeps its memory from one series to the next.
class KnotFinder {
 public:
  /// The strict turning points, of which a flat run is one, at its middle, and up to two of each
  /// kind mirrored past each end. Null with fewer than three turning points. The result is valid
  /// until the next call.
  [[nodiscard]] const EnvelopeKnots* find(std::span<const double> series);

 private:
  void find_turning_points(std::span<const double> series);

  std::vector<int> candidates_;
  std::vector<int> turns_;  // Maxima and minima by turns.
  EnvelopeKnots knots_;
};

}  // namespace kinfant::numeric
