#pragma once

#include <span>
#include <vector>

#include "kinfant/finding.h"
#include "numeric/runs.h"

// Stretches of time, and the frames in them.

namespace kinfant::cleaning {

/// The time that all the frames cover, the last lasting `step_s`. There is at least one.
[[nodiscard]] Stretch whole_stretch(std::span<const double> times_s, double step_s);

/// The time that frames cover. The last lasts until the next, or `step_s` if that is far off.
[[nodiscard]] Stretch stretch_of(numeric::Run frames, std::span<const double> times_s,
                                 double step_s);

/// The stretches in order, joined where they overlap or touch.
[[nodiscard]] std::vector<Stretch> unite(std::vector<Stretch> stretches);

/// What is left of `whole` without `removed`, which are in order and apart.
[[nodiscard]] std::vector<Stretch> remainder(Stretch whole, std::span<const Stretch> removed);

/// The frames whose times a stretch contains.
[[nodiscard]] numeric::Run frames_of(Stretch stretch, std::span<const double> times_s);

[[nodiscard]] double total_duration_s(std::span<const Stretch> stretches);

/// Per time, whether one of the stretches contains it. Both are in order.
[[nodiscard]] std::vector<bool> within(std::span<const Stretch> stretches,
                                       std::span<const double> times_s);

}  // namespace kinfant::cleaning
