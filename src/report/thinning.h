#pragma once

#include <span>
#include <vector>

#include "kinfant/finding.h"

// How data are made small enough for a page.

namespace kinfant::report {

/// Rounded, so that it takes few characters in JSON.
[[nodiscard]] double to_decimals(double value, int decimals);

struct ThinnedValues {
  std::vector<double> values;
  double stride = 1;  // How many of the original values each one stands for.
};

/// At most `max_count` values that draw the same outline: of each run of neighbours, the lowest
/// and the highest, in their order. A run without any value stays NaN.
[[nodiscard]] ThinnedValues thin_keeping_peaks(std::span<const double> values, int max_count);

/// The indices of at most `max_count` evenly spaced frames, and of every frame in `kept_whole`.
[[nodiscard]] std::vector<int> thin_frames(std::span<const double> times_s, int max_count,
                                           std::span<const Stretch> kept_whole);

}  // namespace kinfant::report
