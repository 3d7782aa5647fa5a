#pragma once

#include <span>
#include <vector>

#include "formats/poses/detections.h"
#include "kinfant/skeleton.h"
#include "subject/choose_infant.h"

namespace kinfant::formats {

/// One of each for every person, the best seen first.
struct People {
  std::vector<std::vector<int>> entries;
  std::vector<subject::Person> bodies;
};

/// Describes the people of `chains`, each a list of entries in order of time. A chain is cut in two
/// where the body is displaced at a stroke and stays so. A person's name is the file's id, or else
/// a number from 1.
[[nodiscard]] People find_people(const std::vector<std::vector<int>>& chains,
                                 const Detections& detections, const Skeleton& skeleton,
                                 std::span<const double> times_s);

}  // namespace kinfant::formats
