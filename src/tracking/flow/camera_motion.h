#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "numeric/similarity.h"

namespace kinfant::tracking {

/// How most of the picture moved from one grey frame to the next. Empty if it stood still, or if
/// too little of it can be followed to tell.
[[nodiscard]] std::optional<numeric::Similarity> camera_motion(const cv::Mat& before,
                                                               const cv::Mat& after);

/// Whether the bedding moved as a whole between two grey frames about a quarter of a second apart.
/// This shows a camera that tilts, or moves too slowly for `camera_motion`.
[[nodiscard]] bool viewpoint_drifts(const cv::Mat& before, const cv::Mat& after);

/// `before` as it would look after that movement. Where nothing is known of that, at the edges of
/// the window and of the picture, it takes the pixels of `after`.
[[nodiscard]] cv::Mat moved_by(const numeric::Similarity& motion, const cv::Mat& before,
                               const cv::Mat& after);

}  // namespace kinfant::tracking
