#include "study/recording_folders.h"

#include <algorithm>

#include "cohort/private_folder.h"
#include "core/error.h"
#include "formats/json_file.h"
#include "study/study_file.h"
#include "system/staged_files.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kStateFileName = "batch.json";

/// Empty if there is no such folder.
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (fs::is_directory(folder)) {
    entries.assign(fs::directory_iterator(folder), fs::directory_iterator());
  }
  std::ranges::sort(entries);
  return entries;
}

}  // namespace

nlohmann::json folder_state_json(const FolderState& state) {
  return {{"recording", state.recording},       {"infant", state.infant},
          {"input_sha256", state.input_sha256}, {"tracking_key", state.tracking_key},
          {"analysis_key", state.analysis_key}, {"options_key", state.options_key}};
}

FolderState folder_state_from(const nlohmann::json& file) {
  return {.recording = file.at("recording"),
          .infant = file.at("infant"),
          .input_sha256 = file.at("input_sha256"),
          .tracking_key = file.at("tracking_key"),
          .analysis_key = file.at("analysis_key"),
          .options_key = file.value("options_key", "")};
}

FolderState read_folder_state(const fs::path& folder) {
  return formats::read_json_or_empty(folder / kStateFileName, folder_state_from);
}

std::vector<RecordingFolder> list_recording_folders(const fs::path& study) {
  std::vector<RecordingFolder> folders;
  for (const fs::path& path : entries_of(study / kRecordingsFolderName)) {
    if (fs::is_directory(path)) {
      folders.push_back({path, read_folder_state(path)});
    }
  }
  return folders;
}

void write_folder_state(const RecordingFolder& folder) {
  formats::write_json_file(folder.path / kStateFileName, folder_state_json(folder.state));
}

RecordingFolder set_aside(RecordingFolder folder) {
  const fs::path old_path = folder.path;
  for (int number = 1; fs::exists(folder.path); ++number) {
    folder.path = fmt::format("{}~earlier-{}", old_path.string(), number);
  }
  fs::rename(old_path, folder.path);
  folder.state.recording.clear();
  write_folder_state(folder);
  return folder;
}

void remove_recording_folder(const fs::path& folder) {
  for (const fs::path& entry : entries_of(folder)) {
    if (entry.filename() != kStateFileName) {
      fs::remove_all(entry);
    }
  }
  fs::remove(folder / kStateFileName);
  fs::remove(folder);
}

void remove_partial_files(const fs::path& folder) {
  for (const fs::path& entry : entries_of(folder)) {
    if (entry.filename().string().starts_with(system::kPartialFilePrefix)) {
      fs::remove(entry);
    }
  }
}

void remove_unfinished_files(const fs::path& study) {
  for (const fs::path& folder :
       {study, cohort::private_folder(study), cohort::jobs_folder(study)}) {
    remove_partial_files(folder);
  }
  for (const fs::path& folder : entries_of(study / kRecordingsFolderName)) {
    remove_partial_files(folder);
    if (std::error_code in_use; fs::is_directory(fs::symlink_status(folder))) {
      fs::remove(folder, in_use);  // Only if empty, when its name is all that it tells.
    }
  }
}

}  // namespace kinfant::study
