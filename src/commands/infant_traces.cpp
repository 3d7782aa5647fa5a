#include "commands/infant_traces.h"

#include <map>

#include "cohort/label.h"
#include "study/recording_folders.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

/// The infant's rows, and the folders that bear its id.
InfantTraces traces_by_id(const Cohort& cohort, const std::vector<study::RecordingFolder>& folders,
                          const std::string& key) {
  InfantTraces traces;
  std::set<std::string> names;
  for (const CohortRecording& recording : cohort.recordings) {
    if (cohort::label_key(recording.infant) == key) {
      ++traces.rows;
      traces.contents.insert(recording.input_sha256);
      names.insert({recording.id, recording.folder.filename().string()});
    }
  }
  for (const auto& [path, state] : folders) {
    if (state.infant.empty() ? names.contains(path.filename().string())
                             : cohort::label_key(state.infant) == key) {
      traces.folders.insert(path);
      traces.contents.insert(state.input_sha256);
    }
  }
  traces.contents.erase("");
  return traces;
}

/// The keys of the infant's rows, and of all else in the register that is the infant's.
std::vector<std::string> keys_of(const study::StudyState& state, const Cohort& cohort,
                                 const std::string& key, const InfantTraces& traces) {
  std::vector<std::string> keys;
  std::set<std::string> listed;
  for (std::size_t row = 0; row < cohort.recordings.size(); ++row) {
    listed.insert(state.file.entries[row].key);
    if (cohort::label_key(cohort.recordings[row].infant) == key) {
      keys.push_back(state.file.entries[row].key);
    }
  }
  for (const ratings::RegisteredRecording& recording : state.review.recordings()) {
    if (!listed.contains(recording.key) &&
        (cohort::label_key(recording.infant()) == key ||
         traces.contents.contains(recording.listed.input_sha256))) {
      keys.push_back(recording.key);
    }
  }
  return keys;
}

}  // namespace

InfantTraces find_traces(const fs::path& study, const study::StudyState& state,
                         const Cohort& cohort, const std::string& key) {
  const std::vector<study::RecordingFolder> folders = study::list_recording_folders(study);
  InfantTraces traces = traces_by_id(cohort, folders, key);
  for (const ratings::RegisteredRecording& recording : state.review.recordings()) {
    if (cohort::label_key(recording.infant()) == key) {
      traces.contents.insert(recording.listed.input_sha256);
    }
  }
  const std::set<std::string> contents = traces.contents;
  std::set<std::string> kept_ids;
  const auto keep = [&](const std::string& infant, const std::string& content) {
    kept_ids.insert(infant);
    if (contents.contains(content)) {
      traces.contents.erase(content);
      traces.sharing_infants.insert(infant);
    }
  };
  std::map<std::string, std::string> owner_of;  // By the recording's id.
  for (const CohortRecording& recording : cohort.recordings) {
    if (cohort::label_key(recording.infant) != key) {
      owner_of[recording.id] = cohort::label_key(recording.infant);
      keep(recording.infant, recording.input_sha256);
    }
  }
  for (const auto& [path, held] : folders) {
    if (traces.folders.contains(path)) {
      continue;
    }
    if (contents.contains(held.input_sha256) &&
        owner_of[held.recording] != cohort::label_key(held.infant)) {
      traces.folders.insert(path);
      traces.earlier_ids.insert(held.infant);
    } else {
      keep(held.infant, held.input_sha256);
    }
  }
  std::erase_if(traces.earlier_ids, [&](const std::string& id) {
    return !kept_ids.contains(id) || traces.sharing_infants.contains(id);
  });
  traces.keys = keys_of(state, cohort, key, traces);
  return traces;
}

}  // namespace kinfant::commands
