#include "commands/withdraw.h"

#include <algorithm>
#include <map>

#include "batch/job_file.h"
#include "cohort/id_spellings.h"
#include "cohort/label.h"
#include "cohort/private_folder.h"
#include "core/error.h"
#include "core/file_names.h"
#include "experiment/io/evaluation_file.h"
#include "formats/model_file.h"
#include "formats/text.h"
#include "ratings/recording_register.h"
#include "study/content_hashes.h"
#include "study/export_key.h"
#include "study/publish.h"
#include "study/recording_folders.h"
#include "study/study_file.h"
#include "study/study_lock.h"
#include "study/study_state.h"
#include "study/tuned_networks.h"
#include "study/withdrawals.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

/// What a study holds on one infant.
struct InfantTraces {
  int rows = 0;
  std::vector<std::string> keys;  // Of its rows, and of its other recordings in the register.
  std::set<std::filesystem::path> folders;
  std::set<std::string> contents;         // The hashes of the files that are this infant's alone.
  std::set<std::string> all_contents;     // And those that it shares.
  std::set<std::string> sharing_infants;  // As in `WithdrawSummary`,
  std::set<std::string> earlier_ids;      // and likewise.
};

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

/// `cohort` is the state's `corrected_cohort`, and `key` the `label_key` of the infant's id.
///
/// A folder that no row owns, made from one of the infant's files, is the infant's under an id that
/// was corrected since. Only an infant with a row can share a file.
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
  traces.all_contents = contents;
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

/// All that lies beside the study's own files, and the models, evaluations and parts further down.
std::vector<fs::path> foreign_paths(const fs::path& study) {
  const std::set<std::string_view> own = {
      kIndexFileName, kTableFileName,      kWorkbookFileName,    study::kRecordingsFolderName,
      kStudyFileName, kDictionaryFileName, kWithdrawalsFileName, cohort::kPrivateFolderName};
  std::vector<fs::path> paths;
  for (fs::recursive_directory_iterator entry(study, fs::directory_options::skip_permission_denied);
       entry != fs::recursive_directory_iterator(); ++entry) {
    const std::string name = entry->path().filename().string();
    std::error_code unreadable;
    if ((entry.depth() == 0 && !own.contains(name) && !name.starts_with('.')) ||
        fs::exists(entry->path() / experiment::kEvaluationFileName, unreadable) ||
        name.ends_with(experiment::kTasksFolderSuffix) ||
        (entry->is_regular_file(unreadable) && formats::is_model_file(entry->path()))) {
      paths.push_back(entry->path());
      entry.disable_recursion_pending();
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::string> columns_mentioning(const Cohort& cohort, const std::string& key) {
  std::set<std::string> columns;
  for (const CohortRecording& recording : cohort.recordings) {
    if (cohort::label_key(recording.family) == key) {
      columns.insert("family");
    }
    for (std::size_t i = 0; i < cohort.columns.size(); ++i) {
      if (cohort::label_key(recording.values[i]) == key) {
        columns.insert(cohort.columns[i]);
      }
    }
  }
  return {columns.begin(), columns.end()};
}

/// A spreadsheet may have made 7 of 007 between two runs.
std::vector<std::string> with_alike_ids(std::set<std::string> ids, const Cohort& cohort,
                                        const std::string& key) {
  for (const CohortRecording& recording : cohort.recordings) {
    if (cohort::id_key(recording.infant) == cohort::id_key(key)) {
      ids.insert(recording.infant);
    }
  }
  return {ids.begin(), ids.end()};
}

/// The recordings that are listed under the id and were corrected to another infant's, now listed
/// as that infant's.
std::vector<ratings::RegisteredRecording> relisted(const study::StudyReview& review,
                                                   const std::string& key) {
  std::vector<ratings::RegisteredRecording> recordings;
  for (ratings::RegisteredRecording recording : review.recordings()) {
    if (cohort::label_key(recording.listed.infant) == key &&
        cohort::label_key(recording.infant()) != key) {
      recording.listed.infant = recording.infant();
      recordings.push_back(std::move(recording));
    }
  }
  return recordings;
}

std::vector<ReassignedRow> reassigned_rows(const study::StudyState& state, const Cohort& cohort,
                                           const std::string& key) {
  std::vector<ReassignedRow> rows;
  for (std::size_t row = 0; row < cohort.recordings.size(); ++row) {
    const cohort::StudyEntry& entry = state.file.entries[row];
    const CohortRecording& recording = cohort.recordings[row];
    if (cohort::label_key(state.listed_infant(row)) == key &&
        cohort::label_key(recording.infant) != key) {
      rows.push_back({entry.number, recording.id, recording.infant,
                      state.review.input_for(entry.key).uploaded});
    }
  }
  return rows;
}

/// A row bears the id still if its correction has yet to be taken up.
study::StudyFile without_id(study::StudyFile file, const Cohort& corrected,
                            const std::string& key) {
  for (std::size_t row = 0; row < corrected.recordings.size(); ++row) {
    if (std::string& infant = file.cohort.recordings[row].infant;
        cohort::label_key(infant) == key) {
      infant = corrected.recordings[row].infant;
    }
  }
  return file;
}

/// Videos that a killed upload left, or that the register has lost. Nobody knows whose they are.
std::vector<fs::path> unregistered_uploads(const fs::path& study,
                                           const study::StudyReview& review) {
  std::vector<fs::path> paths;
  std::error_code absent;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(cohort::uploads_folder(study), absent)) {
    if (review.find(entry.path().filename().string()) == nullptr) {
      paths.push_back(entry.path());
    }
  }
  return paths;
}

/// The noted ones, and one from elsewhere that has told of itself in the infant's results.
std::set<std::string> networks_of(const fs::path& study, const Cohort& cohort,
                                  const InfantTraces& traces) {
  std::set<std::string> networks = study::networks_holding(traces.all_contents, study);
  for (const CohortRecording& recording : cohort.recordings) {
    const std::string weights = fmt::format(" (weights {:.8})", recording.tracker.weights_sha256);
    const auto is_it = [&](const std::string& name) { return name.ends_with(weights); };
    if (recording.tuned_on && traces.all_contents.contains(recording.input_sha256) &&
        std::ranges::none_of(networks, is_it)) {
      networks.insert(recording.tracker.name + weights);
    }
  }
  return networks;
}

/// It comes last in a withdrawal, since only the summary can then tell the ids.
std::set<std::string> forget_exports(study::ExportKey export_key, const std::string& infant,
                                     const std::vector<std::string>& keys,
                                     const study::CohortResults& rest) {
  std::set<std::string> kept_keys;
  for (const cohort::StudyEntry& entry : rest.entries) {
    kept_keys.insert(entry.key);
  }
  std::set<std::string> exported = export_key.forget(infant, {keys.begin(), keys.end()}, kept_keys);
  if (fs::exists(export_key.file())) {
    export_key.save();
  }
  return exported;
}

}  // namespace

WithdrawSummary withdraw(const fs::path& study, const std::string& infant) {
  // Consent does not wait for a night's evaluation. That run stops instead.
  const study::StudyLock lock = study::lock_study(study, study::Readers::kAllow);
  const study::StudyState state = study::read_study_state(study);
  const Cohort cohort = state.corrected_cohort();
  const std::string key = cohort::label_key(infant);
  const InfantTraces traces = find_traces(study, state, cohort, key);
  const std::vector<std::string>& keys = traces.keys;
  study::Withdrawals withdrawals(study);
  study::ExportKey export_key(study);
  const std::vector<ratings::RegisteredRecording> corrected_away = relisted(state.review, key);
  const bool known = !keys.empty() || !traces.folders.empty() || !corrected_away.empty() ||
                     withdrawals.has_infant(key);
  if (key.empty() || !known) {
    throw input_error("{}: has no infant '{}', and nothing was removed. The ids are in its {}.",
                      study.string(), formats::excerpt(infant), kTableFileName);
  }
  // First the list, so that no run can add the infant again, and last the rows, which a second
  // try needs to find the rest.
  withdrawals.add(key, traces.contents);
  const experiment::RemovedTasks parts = experiment::remove_noted_tasks(study);
  study::forget_contents(study, traces.contents);
  for (const fs::path& folder : traces.folders) {
    study::remove_recording_folder(folder);
  }
  study::remove_partial_files(cohort::uploads_folder(study));  // Nobody can tell whose they are.
  int rated = 0;
  for (const std::string& recording : keys) {
    rated += state.review.ratings().contains(recording) ? 1 : 0;
    batch::remove_job_file(study, recording);
  }
  ratings::register_recordings(study, corrected_away);
  ratings::erase_recordings(study, keys);
  const study::CohortResults rest =
      study::read_results(study::without_rows(without_id(state.file, cohort, key), keys));
  study::publish(study, rest, state.file.finished);
  std::vector<fs::path> foreign = foreign_paths(study);
  std::ranges::move(unregistered_uploads(study, state.review), std::back_inserter(foreign));
  return {.rows = traces.rows,
          .folders = static_cast<int>(traces.folders.size()),
          .rated = rated,
          .sharing_infants = {traces.sharing_infants.begin(), traces.sharing_infants.end()},
          .earlier_ids = with_alike_ids(traces.earlier_ids, rest.cohort, key),
          .reassigned = reassigned_rows(state, cohort, key),
          .parts = parts,
          .foreign_paths = std::move(foreign),
          .mentioning_columns =
              columns_mentioning(study::with_private_columns(rest.cohort, rest.entries), key),
          .exported_as = forget_exports(std::move(export_key), key, keys, rest),
          .networks = networks_of(study, cohort, traces)};
}

}  // namespace kinfant::commands
