#pragma once

#include <string>
#include <string_view>
#include <vector>

// Names for the points of files that only number them.

namespace kinfant::formats {

struct NumberedSkeleton {
  std::string_view name;  // For `skeleton`.
  std::vector<std::string> points;
  bool usual = false;  // Whether it is by far the commonest with so many points.
};

/// For `skeleton`: the points keep their numbers, and `joint_names` names them.
inline constexpr std::string_view kNoSkeleton = "none";

[[nodiscard]] const std::vector<NumberedSkeleton>& numbered_skeletons();

/// Without regard to case, hyphens and underscores. Throws InputError, listing the names.
[[nodiscard]] const NumberedSkeleton& skeleton_named(std::string_view name);

/// How many points a flat list of numbers may hold, the likeliest first. `chosen` is the name of
/// the skeleton, or empty.
[[nodiscard]] std::vector<int> likely_point_counts(std::string_view chosen);

}  // namespace kinfant::formats
