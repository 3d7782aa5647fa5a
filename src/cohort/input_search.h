#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Finding recordings on the disk by their names. Hidden files, studies and the output folders of
// `analyze` are passed over, and a folder of frames counts as one recording.

namespace kinfant::cohort {

[[nodiscard]] bool has_video_extension(const std::filesystem::path& path);

/// That of a video or of a pose file.
[[nodiscard]] bool has_recording_extension(const std::filesystem::path& path);

/// That name without a video's or pose file's extension.
[[nodiscard]] std::string recording_stem(const std::filesystem::path& input);

/// The videos in and below `folder`, sorted, or its pose files if it has no video. Throws
/// InputError if the folder holds too much to search.
[[nodiscard]] std::vector<std::filesystem::path> find_recordings(
    const std::filesystem::path& folder);

/// The recordings that lie among the `listed` ones, are of the same kind, and are neither listed
/// nor named like a listed one.
[[nodiscard]] std::vector<std::filesystem::path> find_unlisted(
    const std::vector<std::filesystem::path>& listed);

}  // namespace kinfant::cohort
