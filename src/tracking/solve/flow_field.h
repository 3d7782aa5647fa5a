#pragma once

#include "tracking/observations.h"

namespace kinfant::tracking {

/// How a point moved from the previous frame to this one, in the picture's pixels.
struct Step {
  Point shift{0, 0};
  double variance = 0;  // Of the error that it adds to a path, along each axis.
};

/// The flow at a point, from the samples around it. Far from any, it is the body's, and uncertain.
/// `halfway` is where the point is in the middle of the step, which lasts `elapsed_s`.
[[nodiscard]] Step step_at(const Observation& observation, double elapsed_s, Point halfway);

/// A point that the flow has carried from one frame to another.
struct Carried {
  Point position;
  double variance = 0;
};

/// From frame `from` to the frame `to` just before or after it.
[[nodiscard]] Carried carry(const Observations& observations, Carried point, int from, int to);

}  // namespace kinfant::tracking
