#pragma once

#include <opencv2/core/mat.hpp>

#include "kinfant/point.h"

namespace kinfant::tracking {

inline constexpr int kLargestPatchSide = 24;

/// Compares the squares of `side` pixels about a point in each of two grey images. It gives 0 for
/// the same pattern, whatever its brightness, and about 1 for unrelated ones. An image's outermost
/// pixels continue beyond its edges.
[[nodiscard]] double mismatch(const cv::Mat& from, const cv::Mat& to, Point start, Point end,
                              int side);

}  // namespace kinfant::tracking
