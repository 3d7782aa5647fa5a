#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "kinfant/track_video.h"
#include "tracking/correct/corrector.h"

namespace kinfant::loading {

/// A recording before any correction, with all that is needed to solve its track again.
struct TrackedRecording {
  Recording recording;
  std::vector<tracking::Observations> observed;  // In the poses' pixels. None for a pose file.
};

/// As `track_video`, but it makes no correction.
[[nodiscard]] TrackedRecording track_recording(const std::filesystem::path& path,
                                               const TrackerOptions& options,
                                               const Overrides& overrides,
                                               const Progress& progress);

/// As `apply_overrides`, likewise.
[[nodiscard]] Recording trimmed_and_flipped(Recording recording, const Overrides& overrides);

/// It leaves alone the stretches that findings have emptied. `tracked` must outlive it.
[[nodiscard]] tracking::Corrector corrector_for(const TrackedRecording& tracked);

/// With a finding and a setting that tell of the corrections. Those of joints and frames that the
/// recording lacks are counted and not used, as after a trim or with another tracker.
[[nodiscard]] Recording with_corrections(const TrackedRecording& tracked,
                                         std::span<const TrackCorrection> corrections);

/// From a video's own pixels and sides to those of its poses, or back. They differ if it is
/// mirrored.
[[nodiscard]] std::vector<TrackCorrection> across_mirror(std::vector<TrackCorrection> corrections,
                                                         const Recording& recording);

/// Throws InputError for a correction of a joint, a frame or a place that the recording lacks,
/// unless its trim explains that.
void require_correctable(const Recording& recording, const Overrides& overrides);

}  // namespace kinfant::loading
