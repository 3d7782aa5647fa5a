#pragma once

#include <opencv2/video/tracking.hpp>
#include <optional>
#include <vector>

// OpenCV's optical flow. Its library is loaded on the first call.

namespace kinfant::tracking {

struct LucasKanadeOptions {
  int patch_side_px = 0;
  int coarser_levels = 0;
  int max_iterations = 0;
  double settled_px = 0;      // A smaller step ends the iterations.
  double min_texture = 1e-4;  // The least eigenvalue of a patch's gradients, per pixel.
};

/// What `follow_points` can take in place of a picture, to spare it the work.
[[nodiscard]] std::vector<cv::Mat> flow_pyramid(const cv::Mat& gray, int patch_side_px,
                                                int coarser_levels);

/// Where each of `starts` has gone, or nothing if it is lost. The search begins at its guess.
[[nodiscard]] std::vector<std::optional<cv::Point2f>> follow_points(
    cv::InputArray from, cv::InputArray to, const std::vector<cv::Point2f>& starts,
    std::vector<cv::Point2f> guesses, const LucasKanadeOptions& options);

/// Dense inverse search (Kroeger et al. 2016), with its fastest settings.
[[nodiscard]] cv::Ptr<cv::DISOpticalFlow> dense_inverse_search();

}  // namespace kinfant::tracking
