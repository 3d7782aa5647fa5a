#pragma once

#include "kinfant/pose_track.h"

namespace kinfant::evaluation {

/// How an infant was filmed, as far as its poses tell. What they do not tell is NaN: six body parts
/// give only the first two.
struct FilmingSetUp {
  double frame_rate_hz = kMissing;
  double trunk_px = kMissing;

  // A tilted camera shortens the trunk along one direction, which these give as logarithms.
  double widening = kMissing;  // The trunk's width over its length, against a typical infant's.
  double shear = kMissing;     // The same along its diagonals.
  /// Those two in the picture's axes: x is positive if the picture is squeezed from top to bottom.
  /// It stays the same under one camera however the infants lie.
  Point squeeze;
  double taper = kMissing;  // The shoulders' width over the hips', which perspective changes.
};

/// From the medians over the frames.
[[nodiscard]] FilmingSetUp filming_set_up(const PoseTrack& trusted);

}  // namespace kinfant::evaluation
