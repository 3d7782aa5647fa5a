#pragma once

#include <vector>

#include "formats/poses/detections.h"
#include "kinfant/skeleton.h"

namespace kinfant::formats {

/// Whether a point is there and its tracker did not all but disown it.
[[nodiscard]] bool is_reliable(const Keypoint& point);

/// The indices of the points that tell who is who: the joints, or all points of an animal.
[[nodiscard]] std::vector<int> telling_points(const Skeleton& skeleton);

/// The entries of `detections`, as indices, frame by frame. Throws InputError for too many people.
[[nodiscard]] std::vector<std::vector<int>> entries_by_frame(const Detections& detections);

/// Strings poses together into people: each a list of entries in order of time, one a frame.
///
/// A pose continues the person who was last seen in about its place and at about its size, however
/// long ago. A pose that fits nobody starts a new person, and a weaker copy of another in the same
/// frame is dropped. The file's ids only break ties, since trackers swap and renew them.
[[nodiscard]] std::vector<std::vector<int>> link_people(const Detections& detections,
                                                        const Skeleton& skeleton);

}  // namespace kinfant::formats
