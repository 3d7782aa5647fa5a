#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "kinfant/track_correction.h"

// Corrections of the track that were made in review. They lie in the ratings' file, and each
// function is one transaction that throws InputError as theirs do.
//
// They are kept in the video's own frames and pixels, with sides as they look in it. So no trim,
// rotation, mirroring or tracker changes what they mean.

namespace kinfant::ratings {

/// What a person did in one step, and can undo in one.
struct TrackEdit {
  std::int64_t id = 0;
  std::string rater;
  std::vector<TrackCorrection> corrections;
};

/// By the recording's key, and each one's oldest first.
[[nodiscard]] std::map<std::string, std::vector<TrackEdit>> read_track_edits(
    const std::filesystem::path& study);

[[nodiscard]] std::vector<TrackCorrection> corrections_in(std::span<const TrackEdit> edits);

/// Even if all have been removed since.
[[nodiscard]] bool ever_had_track_edits(const std::filesystem::path& study);

/// It gets an id that no other edit ever has. The recording must be registered.
void add_track_edit(const std::filesystem::path& study, const std::string& key,
                    const TrackEdit& edit);

/// Does nothing if the recording has no such edit.
void remove_track_edit(const std::filesystem::path& study, const std::string& key, std::int64_t id);

}  // namespace kinfant::ratings
