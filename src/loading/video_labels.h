#pragma once

#include <filesystem>
#include <string>

#include "formats/read_pose_file.h"

// A pose file as the labels of a video, for training or scoring a tracker.

namespace kinfant::loading {

/// The video gives the frame rate and the picture's size where the file and the options do not.
/// Throws InputError or Interrupted.
[[nodiscard]] formats::PoseReadResult read_video_labels(const std::filesystem::path& poses,
                                                        const std::filesystem::path& video,
                                                        PoseReadOptions options);

/// Whether they have a tracker's doubts, which neither a person's labels nor the simulator's have.
[[nodiscard]] bool is_model_labelled(const PoseTrack& labels);

/// Who made them, such as "model-labelled by OpenPose".
[[nodiscard]] std::string origin_of(const PoseTrack& labels);

}  // namespace kinfant::loading
