#pragma once

#include <span>
#include <vector>

#include "core/body_segments.h"
#include "kinfant/finding.h"
#include "tracking/track_frames.h"

namespace kinfant::tracking {

struct SegmentTrackOptions {
  double end_s = std::numeric_limits<double>::infinity();  // Reading stops here.
  /// How far past its last seed point a segment is followed. The default is 500 frames at 24 a
  /// second.
  double unchecked_s = 21;
  int threads = 1;  // The result does not depend on it.
};

/// Follows the six body segments by optical flow from one seed point to the next: an approximation
/// of the tracker of CIMA (Ihlen et al. 2020). A segment that is lost, or that misses its next seed
/// point by far, is missing between those two seed points.
///
/// The seed points are in order. No finding has a stretch. `duration_s` serves only to report
/// progress.
[[nodiscard]] TrackResult track_segments(const video::FrameSource& frames, double duration_s,
                                         std::span<const SeedPoints> seeds,
                                         const SegmentTrackOptions& options,
                                         const Progress& progress);

/// Seed points for `track_segments` from trusted joints: of each segment when it is first and last
/// seen in a usable stretch, and every two seconds between, or as soon after as it is seen again.
[[nodiscard]] std::vector<SeedPoints> seeds_from_poses(const PoseTrack& trusted,
                                                       std::span<const Stretch> usable);

}  // namespace kinfant::tracking
