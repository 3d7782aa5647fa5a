#pragma once

#include "deep_learning/random_draws.h"
#include "methods/neural/pose_runs.h"

namespace kinfant::methods {

/// A row of frames x joints x (x, y) for each clip of `clip_frames`, half a clip after the last.
/// The runs are at `kClipRateHz`.
[[nodiscard]] Features cut_clips(std::span<const PoseRun> runs, int clip_frames);

/// A clip that starts at any frame, joined from two rows of `cut_clips` where they overlap.
[[nodiscard]] std::vector<float> random_clip(const Features& clips, int clip_frames,
                                             deep_learning::RandomDraws& random);

}  // namespace kinfant::methods
