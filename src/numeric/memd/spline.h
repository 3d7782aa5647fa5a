#pragma once

#include <span>
#include <vector>

#include "numeric/memd/signal.h"

namespace kinfant::numeric {

/// A spline passes at `time` through the signal's sample number `sample`. The two differ for a
/// knot that was mirrored about an end.
struct SplineKnot {
  int time = 0;
  int sample = 0;
};

/// A cubic spline. It refers to what its solver and that solver's caller hold.
struct Spline {
  std::span<const SplineKnot> knots;
  std::span<const MemdSample> signal;
  std::span<const MemdSample> bends;  // Half the second derivative at each knot.
};

/// Solves for not-a-knot cubic splines, and keeps its memory from one to the next.
class SplineSolver {
 public:
  /// The result is valid until the next call. It needs three or more knots, in order of time.
  /// Three give a parabola.
  [[nodiscard]] Spline solve(std::span<const SplineKnot> knots, std::span<const MemdSample> signal);

 private:
  std::vector<MemdSample> bends_;
  std::vector<double> upper_;
};

}  // namespace kinfant::numeric
