#pragma once

#include "methods/neural/pose_runs.h"

// Whether a network can go by what was seen of a recording. Each gives the reason why not, as a
// sentence for the user, or else nothing.

namespace kinfant::methods {

/// Too few frames a second lose the fast movements, and that reads as their absence.
[[nodiscard]] std::string why_too_slow(const AssessedRecording& recording);

/// The runs of `pose_runs` must make up a third of the usable time, or 15 s.
[[nodiscard]] std::string why_too_few_clips(const AssessedRecording& recording,
                                            std::span<const PoseRun> runs, int clip_frames);

/// Each joint must be in `poses` for as long, counting only sightings of a second or more.
[[nodiscard]] std::string why_too_little_seen(const AssessedRecording& recording,
                                              const PoseRun& poses, const JointGraph& graph,
                                              double rate_hz);

}  // namespace kinfant::methods
