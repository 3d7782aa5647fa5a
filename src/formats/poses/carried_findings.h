#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/pose_track.h"

// The findings of tracking or reading, as one cell of Kinfant's pose file. docs/reference/files.md
// lays it out. Its stretches are in frames, so they stay on their rows if the file's times are
// changed.

namespace kinfant::formats {

inline constexpr int kMaxCarriedFindings = 10'000;

/// The text holds no separator, quotation mark or line break.
[[nodiscard]] std::string findings_to_cell(std::span<const Finding> findings,
                                           const PoseTrack& track);

/// The findings as far as they lie within `track`, whose first frame has the number `first_frame`.
/// Throws InputError, starting with `where`.
[[nodiscard]] std::vector<Finding> findings_from_cell(std::string_view cell, const PoseTrack& track,
                                                      int first_frame, std::string_view where);

}  // namespace kinfant::formats
