#pragma once

#include <span>
#include <vector>

#include "kinfant/point.h"

namespace kinfant::numeric {

/// Two kinds of evidence on one point of a path. A precision is one over the variance along each
/// axis, and 0 where there is no such evidence.
struct PathSample {
  double time = 0;   // Strictly increasing.
  Point step{0, 0};  // From the previous point to this one; unused for the first.
  double step_precision = 0;
  Point fix{0, 0};  // A measurement of the point itself.
  double fix_precision = 0;
  /// How far the velocity is expected to stray in a unit of time, as a variance. Positive.
  double velocity_diffusion = 1;
};

/// Besides their noise, the steps may be too long, too short or askew for a while: the true step is
/// (I + G) times the measured one, for an unknown matrix G that changes slowly.
struct StepDistortion {
  double deviation = 1e-6;  // Of each element of G. Positive.
  double memory = 1;        // The time in which its correlation falls to 1/e.
};

struct PathEstimate {
  Point position;
  double variance = kMissing;  // Along each axis.
};

/// The most likely path and its uncertainty, in linear time (Rauch-Tung-Striebel), where the
/// velocity is a random walk. Everything is missing if no sample has a fix.
[[nodiscard]] std::vector<PathEstimate> smooth_path(std::span<const PathSample> samples,
                                                    const StepDistortion& distortion = {});

}  // namespace kinfant::numeric
