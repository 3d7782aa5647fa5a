#pragma once

#include <span>
#include <vector>

#include "kinfant/point.h"

// The histograms of McCay et al. (2022). Each adds up to 1, or is all NaN if nothing voted. Missing
// points do not vote.

namespace kinfant::methods {

/// HOJO2D for one bone. Bin k lies k / `bin_count` of a turn clockwise from (0, 1), and the two
/// nearest share each vote in inverse proportion to their cosine distances.
[[nodiscard]] std::vector<double> orientation_histogram(std::span<const Point> bones,
                                                        int bin_count);

/// HOJD2D for one joint: the distances moved over successive steps of 5 frames, in bins 2 pixels
/// wide, the last without an end.
[[nodiscard]] std::vector<double> displacement_histogram(std::span<const Point> path_px,
                                                         int bin_count);

}  // namespace kinfant::methods
