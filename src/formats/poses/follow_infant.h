#pragma once

#include <vector>

#include "formats/poses/detections.h"
#include "formats/read_pose_file.h"
#include "kinfant/finding.h"
#include "kinfant/skeleton.h"

namespace kinfant::formats {

struct FollowedInfant {
  std::vector<int> entries;       // At most one a frame, and none where the infant is absent.
  std::vector<Finding> findings;  // Says who was followed, if there was a choice.
};

/// Picks the infant's poses: those of `options.person`, of the person at `options.subject`, or
/// else of the person who is most like an infant. Throws InputError if the choice fits nobody.
[[nodiscard]] FollowedInfant follow_infant(const Detections& detections, const Skeleton& skeleton,
                                           const PoseReadOptions& options);

}  // namespace kinfant::formats
