#pragma once

#include <map>
#include <span>
#include <vector>

#include "numeric/runs.h"
#include "sharing/second_look.h"

// Which frames of a video may be shown. A frame is hidden unless there is evidence for it.

namespace kinfant::sharing {

/// The frames within `reach_s` of one, itself included.
[[nodiscard]] numeric::Run frames_around(std::span<const double> times_s, int frame,
                                         double reach_s);

/// The frames that need a second look: the first and last of each stretch that could be shown, and
/// one at least every second between them.
[[nodiscard]] std::vector<int> frames_to_check(std::span<const double> times_s,
                                               const InfantPlaces& places);

/// A frame is shown if the head is tracked from a quarter of a second before it to as long after,
/// the looks on both sides of it saw the infant alone, and none within two seconds saw anyone else.
[[nodiscard]] std::vector<bool> shown_frames(std::span<const double> times_s,
                                             const InfantPlaces& places,
                                             const std::map<int, Sight>& looks);

}  // namespace kinfant::sharing
