#pragma once

#include <filesystem>

#include "core/progress.h"
#include "kinfant/pose_track.h"
#include "video/video_writer.h"

namespace kinfant::sharing {

/// A writer without sound or tags, for one picture at each of the track's times.
[[nodiscard]] video::VideoWriter writer_for(const PoseTrack& track, cv::Size size,
                                            const std::filesystem::path& path);

/// Writes the stick figure on a plain ground, scaled to fill a square picture. Take `path` from
/// StagedFiles::reserve. Throws InputError.
void write_skeleton_video(const PoseTrack& track, const std::filesystem::path& path,
                          const Progress& progress);

}  // namespace kinfant::sharing
