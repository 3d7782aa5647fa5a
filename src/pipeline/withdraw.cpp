#include "pipeline/withdraw.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "formats/text.h"
#include "pipeline/batch/publish.h"
#include "study/content_hashes.h"
#include "study/label.h"
#include "study/recording_folders.h"
#include "study/study_file.h"
#include "study/study_lock.h"
#include "study/withdrawals.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

/// What a study holds on one infant.
struct Traces {
  int rows = 0;
  std::set<fs::path> folders;
  std::set<std::string> contents;  // The hashes of the files that are this infant's alone.
  std::set<std::string> sharing_infants;
};

Traces find_traces(const fs::path& study, const Cohort& cohort, const std::string& key) {
  Traces traces;
  std::multimap<std::string, std::string> others;  // Infants, by the content of their files.
  const auto sort_out = [&](const std::string& infant, const std::string& content) {
    const bool own = label_key(infant) == key;
    if (own) {
      traces.contents.insert(content);
    } else {
      others.emplace(content, infant);
    }
    return own;
  };
  std::set<std::string> names;
  for (const CohortRecording& recording : cohort.recordings) {
    if (sort_out(recording.infant, recording.input_sha256)) {
      ++traces.rows;
      names.insert({recording.id, recording.folder.filename().string()});
    }
  }
  for (const RecordingFolder& folder : list_recording_folders(study)) {
    if (folder.state.infant.empty() ? names.contains(folder.path.filename().string())
                                    : sort_out(folder.state.infant, folder.state.input_sha256)) {
      traces.folders.insert(folder.path);
    }
  }
  traces.contents.erase("");
  const std::set<std::string> all_contents = traces.contents;
  for (const auto& [content, infant] : others) {
    if (all_contents.contains(content)) {
      traces.contents.erase(content);
      traces.sharing_infants.insert(infant);
    }
  }
  return traces;
}

CohortResults results_without(const Cohort& cohort, const std::string& key) {
  CohortResults rest{.cohort = {.columns = cohort.columns}};
  for (const CohortRecording& recording : cohort.recordings) {
    if (label_key(recording.infant) == key) {
      continue;
    }
    const bool failed = recording.status == RecordingStatus::kFailed;
    rest.results.push_back(failed ? std::nullopt : read_stored_result(recording.folder));
    rest.cohort.recordings.push_back(
        failed || rest.results.back()
            ? recording
            : with_failure(recording, "Its result is missing. Run batch again."));
  }
  return rest;
}

std::vector<std::string> columns_mentioning(const Cohort& cohort, const std::string& key) {
  std::set<std::string> columns;
  for (const CohortRecording& recording : cohort.recordings) {
    if (label_key(recording.family) == key) {
      columns.insert("family");
    }
    for (std::size_t i = 0; i < cohort.columns.size(); ++i) {
      if (label_key(recording.values[i]) == key) {
        columns.insert(cohort.columns[i]);
      }
    }
  }
  return {columns.begin(), columns.end()};
}

void forget_contents(const fs::path& study, const std::set<std::string>& contents) {
  KnownHashes hashes = read_known_hashes(study);
  std::erase_if(hashes, [&](const auto& entry) { return contents.contains(entry.second); });
  write_known_hashes(study, hashes);
}

}  // namespace

WithdrawSummary withdraw(const fs::path& study, const std::string& infant) {
  std::ignore = read_study_file(study);  // No lock is left in a folder that is not a study.
  const StudyLock lock(study);
  const StudyFile file = read_study_file(study);
  const std::string key = label_key(infant);
  const Traces traces = find_traces(study, file.cohort, key);
  Withdrawals withdrawals(study);
  if (key.empty() || (traces.rows == 0 && traces.folders.empty() && !withdrawals.has_infant(key))) {
    throw InputError("{}: has no infant '{}', and nothing was removed. The ids are in its {}.",
                     study.string(), excerpt(infant), kTableFileName);
  }
  // First the list, so that no run can add the infant again, and last the rows, which a second
  // try needs to find the rest.
  withdrawals.add(key, traces.contents);
  forget_contents(study, traces.contents);
  for (const fs::path& folder : traces.folders) {
    remove_recording_folder(folder);
  }
  for (const RecordingFolder& folder : list_recording_folders(study)) {
    remove_partial_files(folder.path);
    if (std::error_code in_use; !fs::is_symlink(folder.path)) {
      fs::remove(folder.path, in_use);  // Only if empty, when its name is all that it tells.
    }
  }
  remove_partial_files(study);
  const CohortResults rest = results_without(file.cohort, key);
  publish(study, rest, file.finished);
  return {.rows = traces.rows,
          .folders = static_cast<int>(traces.folders.size()),
          .sharing_infants = {traces.sharing_infants.begin(), traces.sharing_infants.end()},
          .mentioning_columns = columns_mentioning(rest.cohort, key)};
}

}  // namespace kinfant
