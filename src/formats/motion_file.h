#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "kinfant/recording.h"

namespace kinfant::formats {

/// What `analyze` calls the file, beside a video's poses.csv.
inline constexpr std::string_view kMotionFileName = "motion.csv";

/// The columns are frame, quantity, centroid_x and centroid_y, and then those of the limbs' ends if
/// the signal has any. Missing is empty.
[[nodiscard]] std::string to_motion_csv(const MotionSignal& signal);

/// Whether there is such a file at `path`, and not another of the same name.
[[nodiscard]] bool is_motion_file(const std::filesystem::path& path);

/// Throws InputError unless the file has a row for each of `frame_count` frames.
[[nodiscard]] MotionSignal read_motion_csv(const std::filesystem::path& path, int frame_count);

}  // namespace kinfant::formats
