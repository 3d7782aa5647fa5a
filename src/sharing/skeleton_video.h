#pragma once

#include <opencv2/core/mat.hpp>

#include <filesystem>

#include "core/progress.h"
#include "kinfant/pose_track.h"
#include "video/video_writer.h"

namespace kinfant::sharing {

/// What lies behind a stick figure wherever there is no picture.
inline const cv::Scalar kBackdropRgb(44, 48, 56);

/// The same poses with every point at `scale` times its place, plus `shift`.
[[nodiscard]] PoseTrack moved(PoseTrack track, double scale, Point shift);

/// Draws one frame's stick figure on 8-bit RGB pixels, in which the track's points lie: blue for
/// the infant's left and orange for the right. Body parts are joined to the trunk.
void draw_pose(cv::Mat& rgb, const PoseTrack& track, int frame);

/// A writer without sound or tags, for one picture at each of the track's times.
[[nodiscard]] video::VideoWriter writer_for(const PoseTrack& track, cv::Size size,
                                            const std::filesystem::path& path);

/// Writes the stick figure on a plain ground, scaled to fill a square picture. Take `path` from
/// StagedFiles::reserve. Throws InputError.
void write_skeleton_video(const PoseTrack& track, const std::filesystem::path& path,
                          const Progress& progress);

}  // namespace kinfant::sharing
