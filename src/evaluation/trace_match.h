#pragma once

#include "evaluation/movement_trace.h"

namespace kinfant::evaluation {

/// A stretch of one trace laid over one of another.
struct TraceMatch {
  int first_row = 0;
  int second_row = 0;
  int rows = 0;
  /// About minus the natural logarithm of the chance that unrelated movements agree so well.
  double evidence = 0;
};

/// The best match of up to 40 s around the two rows, which may be out of step by two. Its evidence
/// is 0 if none has a correlation of 0.4.
[[nodiscard]] TraceMatch match_traces(const MovementTrace& first, int first_row,
                                      const MovementTrace& second, int second_row);

}  // namespace kinfant::evaluation
