#pragma once

#include <span>
#include <vector>

#include "formats/poses/detections.h"
#include "kinfant/finding.h"
#include "kinfant/pose_files.h"
#include "kinfant/skeleton.h"

namespace kinfant::formats {

struct FollowedInfant {
  std::vector<int> entries;       // At most one a frame, and none where the infant is absent.
  std::vector<Finding> findings;  // Who was followed, and when it is not sure to be the infant.
};

/// Whether the file holds several people who are each centred on their own hips, and `person` is
/// not one of its ids. It needs the file's own coordinates.
[[nodiscard]] bool people_overlie(const Detections& detections, const Skeleton& skeleton,
                                  const PoseReadOptions& options);

/// For such a file: a finding that leaves all of it out.
[[nodiscard]] Finding overlying_people(std::span<const double> times_s);

/// Picks the infant's poses as `subject::choose_infant` does, for the `wanted` stretch. Throws
/// InputError if the user's choice fits nobody.
///
/// A file of one person keeps all its poses, and those of someone else get findings with stretches,
/// unless the infant has been `chosen_before`.
[[nodiscard]] FollowedInfant follow_infant(const Detections& detections, const Skeleton& skeleton,
                                           std::span<const double> times_s,
                                           const PoseReadOptions& options, Stretch wanted,
                                           bool chosen_before);

}  // namespace kinfant::formats
