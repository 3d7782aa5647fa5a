#pragma once

#include <opencv2/core/mat.hpp>

#include <filesystem>
#include <functional>
#include <string_view>

#include "core/progress.h"
#include "kinfant/pose_track.h"
#include "video/video_writer.h"

namespace kinfant::drawing {

/// What lies behind a stick figure wherever there is no picture.
inline const cv::Scalar kBackdropRgb(44, 48, 56);

/// The same poses with every point at `scale` times its place, plus `shift`.
[[nodiscard]] PoseTrack moved(PoseTrack track, double scale, Point shift);

/// Blue for a point on the infant's left, orange for one on its right, and else white.
[[nodiscard]] cv::Scalar colour_of(std::string_view point);

/// Draws one frame's stick figure on 8-bit RGB pixels, in which the track's points lie. Body parts
/// are joined to the trunk. A point that is `uncertain`, by its index, is a ring on dashed lines.
void draw_pose(cv::Mat& rgb, const PoseTrack& track, int frame,
               const std::function<bool(int)>& uncertain = {});

/// A writer without sound, for one picture at each of the track's times.
[[nodiscard]] video::VideoWriter writer_for(const PoseTrack& track, cv::Size size,
                                            const std::filesystem::path& path,
                                            const std::string& comment = {});

using FigurePainter = std::function<void(cv::Mat& rgb, const PoseTrack& figure, int frame)>;

/// Writes a video of a plain ground, on which `paint` draws the track, scaled to fill a square
/// picture. Take `path` from StagedFiles::reserve. Throws InputError.
void write_figure(const PoseTrack& track, const std::filesystem::path& path,
                  const std::string& comment, const Progress& progress, const FigurePainter& paint);

/// The same with the stick figure alone.
void write_skeleton_video(const PoseTrack& track, const std::filesystem::path& path,
                          const Progress& progress);

}  // namespace kinfant::drawing
