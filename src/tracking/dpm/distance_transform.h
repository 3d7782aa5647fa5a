#pragma once

#include <span>

#include "tracking/dpm/part_tree.h"

namespace kinfant::tracking {

/// What a spring adds to the score at each stretch along one axis, from -`kSpringReach` up.
using StretchScores = std::array<float, 2 * kSpringReach + 1>;

/// For a stretch of d: `bias` - `square` d^2 - `linear` d.
[[nodiscard]] StretchScores stretch_scores(float square, float linear, float bias = 0);

/// The generalised distance transform along one axis, whose cells lie `step` values apart: raises
/// each `best[p]` to the highest `scores[p + d * step]` plus the score of the stretch d.
///
/// The length of `best` is a multiple of `kMapBlock`, and `scores` must be readable for the
/// spring's reach beyond both its ends. With so short a reach, trying every stretch on a vector of
/// cells at once is several times quicker than the lower envelope of parabolas, and as exact.
void raise_by_transform(std::span<float> best, const float* scores, int step,
                        const StretchScores& stretches);

}  // namespace kinfant::tracking
