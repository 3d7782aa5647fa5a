#pragma once

#include <opencv2/core/mat.hpp>

#include "kinfant/pose_track.h"

namespace kinfant::sharing {

/// What lies behind a stick figure wherever there is no picture.
inline const cv::Scalar kBackdropRgb(44, 48, 56);

/// The same poses with every point at `scale` times its place, plus `shift`.
[[nodiscard]] PoseTrack moved(PoseTrack track, double scale, Point shift);

/// Draws one frame's stick figure on 8-bit RGB pixels, in which the track's points lie: blue for
/// the infant's left and orange for the right. Body parts are joined to the trunk.
void draw_pose(cv::Mat& rgb, const PoseTrack& track, int frame);

}  // namespace kinfant::sharing
