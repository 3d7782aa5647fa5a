#pragma once

#include <optional>

#include "kinfant/finding.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

/// A phone shares slow motion with its two ends at life's speed. This gives `may_be_slow_motion`
/// if the limbs in a body track move on between two brisk ends, but at a much slower tempo.
///
/// The finding has no stretch, so nothing is left out: an infant who slows down looks the same.
[[nodiscard]] std::optional<Finding> slowed_movement(const PoseTrack& body);

}  // namespace kinfant::cleaning
