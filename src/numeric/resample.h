#pragma once

#include <span>
#include <vector>

#include "kinfant/point.h"

namespace kinfant::numeric {

/// The longest gap that `resample` crosses in a curve, in new steps.
inline constexpr double kMaxCurvedSteps = 2.5;

struct ResampleOptions {
  double start_s = 0;
  double rate_hz = 0;
  int count = 0;
  /// The input's highest rate as a multiple of `rate_hz`. Up to there, nothing is aliased.
  int oversampling = 1;
  /// Present samples further apart than this have missing ones between them.
  double max_gap_s = 0;
};

/// A path at `count` evenly spaced times, by a cubic spline through its present samples.
///
/// A gap of more than kMaxCurvedSteps is crossed in a straight line, since a spline would
/// swing out with the noise at its ends. Nothing is extrapolated. The times must increase.
[[nodiscard]] std::vector<Point> resample(std::span<const double> times_s,
                                          std::span<const Point> path,
                                          const ResampleOptions& options);

}  // namespace kinfant::numeric
