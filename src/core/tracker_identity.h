#pragma once

#include "kinfant/recording.h"

namespace kinfant {

/// Of Kinfant's own video trackers. It rises whenever the same video, weights and options would
/// give other poses, and `batch` then tracks every video again.
inline constexpr int kTrackerRevision = 2;

/// Its files name no revision, and a pose file of it is still written without one.
inline constexpr int kFirstTrackerRevision = 1;

/// The tracker of a file that names no revision: with the first, if it is plainly Kinfant's. Only
/// a tracked video gives simulated poses without a tracker's name.
[[nodiscard]] TrackerIdentity with_implied_revision(TrackerIdentity tracker, bool simulated);

}  // namespace kinfant
