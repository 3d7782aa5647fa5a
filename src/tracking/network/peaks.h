#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "kinfant/point.h"

// From a network's output for one joint to the modes of that distribution, the highest first. The
// highest is given however low it is, unless the output is no number.

namespace kinfant::tracking {

/// In cells of the network's output.
struct Mode {
  Point position;
  double score = 0;
  double width = 0;  // The standard deviation of a Gaussian that is as wide.
};

/// RTMPose's SimCC coding: one row of scores along x and one along y. Each peak of the one is
/// paired with each of the other, and scores the lower of the two, as in MMPose.
[[nodiscard]] std::vector<Mode> simcc_modes(std::span<const float> along_x,
                                            std::span<const float> along_y);

/// A heatmap of 32-bit floats. A position is refined by one Newton step on the logarithm of the
/// smoothed map (DARK, Zhang et al. 2020). The score is the mode's highest cell.
[[nodiscard]] std::vector<Mode> heatmap_modes(const cv::Mat& heatmap);

}  // namespace kinfant::tracking
