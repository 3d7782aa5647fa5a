#pragma once

#include <vector>

#include "formats/poses/detections.h"
#include "kinfant/skeleton.h"

namespace kinfant::formats {

/// What a person's poses say about the person. Each value is NaN where the joints do not tell.
struct PersonTraits {
  double presence = 0;          // The confidences of the telling points, summed over all poses.
  double size = kMissing;       // The trunk length in pixels that an infant with these bones has.
  double adultness = kMissing;  // By legs and head against the trunk: 0 infant, 1 adult.
  double movement = kMissing;   // Spread of the limbs' reach, in sizes.
  Point centre;                 // Of the first pose.
};

[[nodiscard]] PersonTraits traits_of(const std::vector<int>& entries, const Detections& detections,
                                     const Skeleton& skeleton);

/// How far `point` is from the person's first poses, in pixels; NaN if it is well off the body.
[[nodiscard]] double distance_to_person(Point point, const std::vector<int>& entries,
                                        const Detections& detections, const Skeleton& skeleton);

}  // namespace kinfant::formats
