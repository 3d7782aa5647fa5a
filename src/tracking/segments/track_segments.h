#pragma once

#include <span>

#include "core/body_segments.h"
#include "tracking/track_frames.h"

namespace kinfant::tracking {

struct SegmentTrackOptions {
  double end_s = std::numeric_limits<double>::infinity();  // Reading stops here.
  /// How far past its last mark a part is followed. The default is 500 frames at 24 a second.
  double unchecked_s = 21;
  int threads = 1;  // The result does not depend on it.
};

/// Follows the six body parts by optical flow from one mark to the next: an approximation of the
/// tracker of CIMA (Ihlen et al. 2020). A part that is lost, or that misses its next mark by far,
/// is missing between those two marks.
///
/// The marks are in order. No finding has a stretch. `duration_s` serves only to report progress.
[[nodiscard]] TrackResult track_segments(const video::FrameSource& frames, double duration_s,
                                         std::span<const SeedPoints> seeds,
                                         const SegmentTrackOptions& options,
                                         const Progress& progress);

}  // namespace kinfant::tracking
