#pragma once

#include "formats/poses/detections.h"
#include "kinfant/skeleton.h"

namespace kinfant::formats {

/// Makes missing the points at a place that a script uses for "not found", whatever it is:
/// -999,-999, say, or 0,0 after the picture was flipped.
///
/// Such a place lies beyond all other points in both x and y, and recurs exactly: for two limb
/// joints, or far outside the body with x equal to y.
void drop_parked_points(Detections& detections, const Skeleton& skeleton);

}  // namespace kinfant::formats
