#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace kinfant::study {

/// Whose a recording's folder is, and what its files were made from. It is written before any of
/// them, so that `withdraw` can find even what an interrupted run left.
struct FolderState {
  std::string recording;  // Empty once the folder has been set aside.
  std::string infant;
  std::string input_sha256;
  std::string tracking_key;  // Cache key of the poses: the input and all that affects them.
  std::string analysis_key;  // The same for the result; empty until all files are written.
  std::string options_key;   // Of only the options that affect the poses; empty from 0.1.0.

  bool operator==(const FolderState& other) const = default;
};

[[nodiscard]] nlohmann::json folder_state_json(const FolderState& state);

/// Throws nlohmann::json::exception.
[[nodiscard]] FolderState folder_state_from(const nlohmann::json& file);

struct RecordingFolder {
  std::filesystem::path path;
  FolderState state;  // Empty if the folder has none that can be read.
};

/// All that a study has, sorted by name, whether or not its sheet still lists them.
[[nodiscard]] std::vector<RecordingFolder> list_recording_folders(
    const std::filesystem::path& study);

/// Empty if the folder has none that can be read.
[[nodiscard]] FolderState read_folder_state(const std::filesystem::path& folder);

void write_folder_state(const RecordingFolder& folder);

/// Gives a folder another name and frees its recording's id, for another infant to take.
[[nodiscard]] RecordingFolder set_aside(RecordingFolder folder);

/// Removes the folder and all in it. Its state goes last, so that a second try finds what is left.
void remove_recording_folder(const std::filesystem::path& folder);

/// Removes the half-written files that a killed run left directly in `folder`.
void remove_partial_files(const std::filesystem::path& folder);

/// Removes all that killed runs left in a study, for whoever has the sole right to change it.
/// Videos that review may be receiving or copying meanwhile stay.
void remove_unfinished_files(const std::filesystem::path& study);

}  // namespace kinfant::study
