#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "loading/load_pose_file.h"
#include "loading/tracked_recording.h"

// With what tracking.json adds to a folder's poses, a recording can be analysed again without its
// video, and gives the same result.

namespace kinfant::study {

/// Within a recording's folder, while its track has corrections: the poses and frame differences
/// as they were before any.
inline constexpr std::string_view kUncorrectedFolderName = "uncorrected";

struct StoredTracking {
  Recording recording;  // Before any correction.
  std::filesystem::path poses;
};

/// Nothing unless the folder holds, unchanged, the poses that were stored under this key.
[[nodiscard]] std::optional<StoredTracking> read_stored_tracking(
    const std::filesystem::path& folder, const std::string& tracking_key);

/// The same, with the corrections that the folder's result has.
[[nodiscard]] std::optional<Recording> read_corrected_tracking(const std::filesystem::path& folder,
                                                               const std::string& tracking_key);

/// To be called before the folder's poses are replaced by corrected ones. Gives the file that keeps
/// them. `stored_poses` is the one that the recording was read from, or empty.
[[nodiscard]] std::filesystem::path keep_uncorrected(const std::filesystem::path& folder,
                                                     const Recording& recording,
                                                     const std::filesystem::path& stored_poses);

/// `poses` holds the recording's poses: it is the folder's own, or what `keep_uncorrected` gave.
void write_stored_tracking(const std::filesystem::path& folder, const Recording& recording,
                           const std::filesystem::path& poses, const std::string& tracking_key);

/// Keeps what the poses of this key were solved from, so that a correction needs no video.
void write_stored_observations(const std::filesystem::path& folder,
                               std::span<const tracking::Observations> observed,
                               const std::string& tracking_key);

/// None if the folder has none of this key, or they are damaged.
[[nodiscard]] std::vector<tracking::Observations> read_stored_observations(
    const std::filesystem::path& folder, const std::string& tracking_key);

/// SHA-256 of the frame-difference signal that goes with a pose file; empty if there is none.
[[nodiscard]] std::string sha256_of_motion_beside(const std::filesystem::path& poses);

}  // namespace kinfant::study
