#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "core/pose_track.h"

// From a network's output for one joint to the joint's position and score.

namespace kinfant {

/// RTMPose's SimCC coding: one row of scores along x and one along y. The position is in bins,
/// refined to a fraction of one. The score is the lower of the two peaks, as in MMPose.
[[nodiscard]] Keypoint simcc_peak(std::span<const float> along_x, std::span<const float> along_y);

/// A heatmap of 32-bit floats. The position is in cells, refined by one Newton step on the
/// logarithm of the smoothed map (DARK, Zhang et al. 2020). The score is the highest cell.
[[nodiscard]] Keypoint heatmap_peak(const cv::Mat& heatmap);

}  // namespace kinfant
