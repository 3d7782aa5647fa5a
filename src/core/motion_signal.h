#pragma once

#include <vector>

#include "core/point.h"

namespace kinfant {

/// Which pixels around the infant changed between a frame and the one 1/30 s before it.
struct MotionSample {
  double quantity = kMissing;  // The share of them that did; missing where the infant is not seen.
  Point centroid;              // Their centre, in the picture's pixels; missing if none did.
};

struct MotionSignal {
  /// One for each frame of a video's pose track. None where the input was no video.
  std::vector<MotionSample> samples;
};

}  // namespace kinfant
