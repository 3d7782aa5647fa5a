#pragma once

#include <optional>
#include <vector>

#include "formats/poses/detections.h"
#include "kinfant/skeleton.h"

// What becomes of a file's third coordinate.

namespace kinfant::formats {

enum class Depth {
  kNone,       // There is none, or it is the same everywhere.
  kUnused,     // x and y are places in a picture, and z is on a scale of its own.
  kProjected,  // The points are places in space.
};

/// Decides by the numbers, and leaves x and y as a camera above the body would see them.
///
/// Places in space are turned so that the trunk's mean plane is that of x and y, with the head up.
/// Metres become millimetres. Throws InputError if no pose shows that plane.
Depth settle_depth(Detections& detections, const Skeleton& skeleton,
                   std::optional<Point> picture_size);

/// Turns them again, for the body of these entries alone, if they show its plane.
void face_body(Detections& detections, const Skeleton& skeleton, const std::vector<int>& entries);

}  // namespace kinfant::formats
