#pragma once

#include <vector>

#include "kinfant/pose_track.h"

// What a tracker saw, and how often.

namespace kinfant::cleaning {

/// The skeleton's points that are a `Joint`, in its order, or the six body parts if it has only
/// those.
[[nodiscard]] Skeleton joints_of(const Skeleton& skeleton);

/// The track's `Joint`s, without those that the tracker itself doubts.
[[nodiscard]] PoseTrack confident_joints(const PoseTrack& raw);

/// Whether the frame has at least two of the limb joints, or of the six body parts.
[[nodiscard]] bool infant_seen(const PoseTrack& track, int frame);

struct FrameRate {
  double typical_hz = kMissing;
  double highest_hz = kMissing;  // Reached by a tenth of the frames.
};

/// The rate of the frames in which the infant is seen. NaN if there are not two.
[[nodiscard]] FrameRate frame_rate_of(const PoseTrack& track);

}  // namespace kinfant::cleaning
