#pragma once

#include <span>
#include <vector>

#include "core/point.h"

namespace kinfant {

/// Two kinds of evidence on one point of a path. Variances are along each axis, and positive.
struct WalkSample {
  Point step{0, 0};  // From the previous point to this one; unused for the first.
  double step_variance = 1;
  Point fix;  // A measurement of the point itself. May be missing.
  double fix_variance = 1;
};

struct WalkEstimate {
  Point position;
  double variance = kMissing;
};

/// The weighted least-squares path and its uncertainty, in linear time (Rauch-Tung-Striebel).
/// Everything is missing if no sample has a fix.
[[nodiscard]] std::vector<WalkEstimate> smooth_random_walk(std::span<const WalkSample> samples);

}  // namespace kinfant
