#pragma once

#include "formats/poses/detections.h"
#include "formats/poses/numbered_skeletons.h"
#include "formats/read_pose_file.h"

namespace kinfant::formats {

/// Names the points of a file that only numbers them, after `options.skeleton` or else after the
/// skeleton of as many points in which they form a body. Returns that skeleton.
///
/// Returns null, and leaves the names, if the file has names of its own, if `options.joint_names`
/// uses its numbers, or if no skeleton fits. Throws InputError if the chosen skeleton has another
/// count, or if the points of a format without names belie the skeleton that is usual for them.
const NumberedSkeleton* name_numbered_points(Detections& detections,
                                             const PoseReadOptions& options);

}  // namespace kinfant::formats
