#pragma once

#include <filesystem>
#include <string_view>

namespace kinfant::cohort {

/// The one folder of a study that may hold paths, videos, raters' notes and the days on which they
/// worked. Whatever else must not be passed on belongs there too.
inline constexpr std::string_view kPrivateFolderName = "private";

inline constexpr std::size_t kRecordingKeyDigits = 16;

/// Whether the text can be a recording's key, and so the name of a file.
[[nodiscard]] inline bool is_recording_key(std::string_view text) {
  return text.size() == kRecordingKeyDigits &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

[[nodiscard]] inline std::filesystem::path private_folder(const std::filesystem::path& study) {
  return study / kPrivateFolderName;
}

/// Holds each uploaded video, in a folder that is named by its key.
[[nodiscard]] inline std::filesystem::path uploads_folder(const std::filesystem::path& study) {
  return private_folder(study) / "uploads";
}

/// Holds, likewise, what can be made again from each video.
[[nodiscard]] inline std::filesystem::path derived_files_folder(
    const std::filesystem::path& study) {
  return private_folder(study) / "derived";
}

/// Exists from the planning of a split run to its merge.
[[nodiscard]] inline std::filesystem::path jobs_folder(const std::filesystem::path& study) {
  return private_folder(study) / "jobs";
}

/// Makes `folder`, which is the private folder or one in it, and protects each on the way. Call it
/// before writing there. Throws InputError unless it can be written to.
void make_private_folder(const std::filesystem::path& study, const std::filesystem::path& folder);

/// Makes the private folder, if there is one, its owner's alone. Where the study's folder is set up
/// for a group, that group gets the rights that it has there. Throws InputError if this user is
/// then shut out.
void protect_private_folder(const std::filesystem::path& study);

/// Gives a file or folder in it the same permissions, as far as this user can.
void protect_private_path(const std::filesystem::path& study, const std::filesystem::path& path);

[[nodiscard]] bool is_shut_out_of_private_folder(const std::filesystem::path& study);

/// Throws InputError if this user is shut out, saying how to share the study.
void require_access_to_private_folder(const std::filesystem::path& study);

}  // namespace kinfant::cohort
