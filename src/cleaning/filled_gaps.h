#pragma once

#include "cleaning/incident.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

struct Unfilled {
  PoseTrack track;
  JointSet joints;  // Those that had such gaps.
};

/// Opens again the gaps of over 0.2 s that another tool has filled, with the last place or with a
/// straight line, in joints that have no confidence to say so. They show only in a joint that
/// otherwise jitters, with digits enough to see that.
[[nodiscard]] Unfilled without_filled_gaps(PoseTrack track);

}  // namespace kinfant::cleaning
