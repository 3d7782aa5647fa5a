#include "pipeline/batch/plan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "pipeline/batch/job_keys.h"
#include "study/recording_ids.h"
#include "study/sheet_contents.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

using Effect = Problem::Effect;

/// A row's options, and the weights that videos need, each worked out once.
class Configurer {
 public:
  Configurer(const BatchRequest& request, Downloads downloads, const Progress& progress)
      : request_(request), downloads_(downloads), progress_(progress) {}

  [[nodiscard]] const std::string& weights_problem() const { return weights_problem_; }

  /// The job with its options and keys, or with the problems that fail it.
  BatchJob configure(CohortRow row, const std::string& file_column) {
    BatchJob job{.row = std::move(row)};
    const RecordingOptions* options = options_of(job.row.options);
    if (options == nullptr) {
      std::ranges::copy(option_problems(job.row), std::back_inserter(job.row.problems));
    }
    if (options == nullptr || job.row.fails()) {
      return job;
    }
    try {
      job.is_video = !is_pose_input(job.row.input);
      job.options = options->options;
      job.state = state_for(job, options->settings, job.is_video ? weights(job.options) : "");
      job.options.tracker.network.offline = true;  // What can be downloaded now has been.
    } catch (const InputError& error) {
      job.row.problems.push_back({Effect::kFailsRow, job.row.number, file_column, error.what()});
    }
    return job;
  }

 private:
  /// Null if they are not valid.
  const RecordingOptions* options_of(const std::vector<RowOption>& own) {
    std::vector<std::string> key;
    for (const RowOption& option : own) {
      key.insert(key.end(), {option.role, option.value});
    }
    const auto [entry, is_new] = known_options_.try_emplace(key);
    if (is_new && complaint_about(own).empty()) {
      entry->second = request_.options_for(own);
      entry->second->settings = comparable(std::move(entry->second->settings));
    }
    return entry->second ? &*entry->second : nullptr;
  }

  [[nodiscard]] std::string complaint_about(const std::vector<RowOption>& own) const {
    try {
      check_options(request_.options_for(own).options);
      return {};
    } catch (const InputError& error) {
      return error.what();
    }
  }

  [[nodiscard]] std::vector<Problem> option_problems(const CohortRow& row) const {
    std::vector<Problem> problems;
    for (const RowOption& option : row.options) {
      if (const std::string complaint = complaint_about({option}); !complaint.empty()) {
        problems.push_back({Effect::kFailsRow, row.number, option.column,
                            fmt::format("{} If the column means something else, add --column {}=",
                                        complaint, option.role)});
      }
    }
    if (problems.empty()) {
      problems.push_back({Effect::kFailsRow, row.number, "", complaint_about(row.options)});
    }
    return problems;
  }

  const std::string& weights(const AnalyzeOptions& options) {
    if (weights_.empty() && weights_problem_.empty()) {
      const NetworkOptions& network = options.tracker.network;
      const bool offline = network.offline || downloads_ == Downloads::kNever;
      try {
        weights_ =
            find_model(network.model, model_store_from_environment(offline), progress_).sha256;
      } catch (const InputError& error) {
        weights_problem_ = error.what();
      }
    }
    return weights_;
  }

  const BatchRequest& request_;
  Downloads downloads_;
  const Progress& progress_;
  std::map<std::vector<std::string>, std::optional<RecordingOptions>> known_options_;
  std::string weights_;
  std::string weights_problem_;
};

/// The study's folders, by their path and by the poses that they hold.
struct Holdings {
  std::map<fs::path, FolderState> states;
  std::map<std::string, fs::path> poses;
};

Holdings holdings_of(const std::vector<RecordingFolder>& folders) {
  Holdings holdings;
  for (const RecordingFolder& folder : folders) {
    holdings.states[folder.path] = folder.state;
    holdings.poses[folder.state.tracking_key] = folder.path;
  }
  return holdings;
}

BatchJob decide_work(BatchJob job, const Holdings& holdings) {
  const fs::path& folder = job.row.recording.folder;
  if (const auto own = holdings.states.find(folder); own != holdings.states.end()) {
    job.earlier = own->second;
  }
  if (job.row.fails()) {
    return job;
  }
  if (job.earlier && job.earlier->analysis_key == job.state.analysis_key) {
    job.result = read_stored_result(folder);
    if (job.result && job.result->input_sha256 == job.state.input_sha256) {
      return job;
    }
    job.result.reset();
  }
  const auto held = holdings.poses.find(job.state.tracking_key);
  job.work = held == holdings.poses.end() ? Work::kTrack : Work::kMeasure;
  if (job.work == Work::kMeasure) {
    const bool own = job.earlier && job.earlier->tracking_key == job.state.tracking_key;
    job.poses_folder = own ? folder : held->second;
  }
  return job;
}

std::vector<std::string> notes_on(const CohortSheet& sheet,
                                  const std::vector<RecordingFolder>& existing) {
  std::vector<std::string> notes;
  if (!sheet.date_columns.empty()) {
    notes.push_back(
        fmt::format("Left out of the study, as they hold dates: {}. --keep-column NAME keeps one "
                    "that holds none.",
                    fmt::join(sheet.date_columns, ", ")));
  }
  std::set<fs::path> listed;
  for (const CohortRow& row : sheet.rows) {
    listed.insert(row.recording.folder);
    // With no row to look it up by, the user could not tell which file it was.
    if (row.number == 0 && row.recording.id.find(kDateMask) != std::string::npos) {
      notes.push_back(fmt::format("{} is recording {}.", row.file, row.recording.id));
    }
  }
  const auto dropped = std::ranges::count_if(
      existing, [&listed](const RecordingFolder& folder) { return !listed.contains(folder.path); });
  if (dropped > 0) {
    notes.push_back(fmt::format(
        "Folders of recordings that the sheet no longer lists are kept, in no table: {}.",
        dropped));
  }
  return notes;
}

}  // namespace

BatchPlan make_plan(CohortSheet sheet, const BatchRequest& request, Downloads downloads,
                    const Progress& progress) {
  SheetContents contents =
      read_contents(std::move(sheet), request.study, request.threads, progress);
  const std::vector<RecordingFolder> existing = list_recording_folders(request.study);
  sheet = assign_folders(assign_ids(std::move(contents.sheet), existing), request.study, existing);
  sheet = flag_duplicates(std::move(sheet));

  BatchPlan plan{.columns = sheet.columns,
                 .file_column = sheet.file_column,
                 .problems = sheet.problems,
                 .notes = notes_on(sheet, existing),
                 .hashes = std::move(contents.hashes)};
  const Holdings holdings = holdings_of(existing);
  Configurer configurer(request, downloads, progress);
  for (CohortRow& row : sheet.rows) {
    if (!row.recording.age_days && !row.fails()) {
      row.recording.age_days = request.age_days;
    }
    plan.jobs.push_back(
        decide_work(configurer.configure(std::move(row), plan.file_column), holdings));
  }
  plan.weights_problem = configurer.weights_problem();
  return plan;
}

BatchOutlook outlook_of(const BatchPlan& plan) {
  BatchOutlook outlook{.recordings = static_cast<int>(plan.jobs.size()),
                       .problems = plan.problems,
                       .notes = plan.notes};
  std::set<std::string> infants;
  for (const BatchJob& job : plan.jobs) {
    infants.insert(job.row.recording.infant);
    std::ranges::copy(job.row.problems, std::back_inserter(outlook.problems));
    if (job.row.fails()) {
      ++outlook.failing;
    } else if (job.work == Work::kNone) {
      ++outlook.up_to_date;
    } else {
      ++(job.work == Work::kTrack ? outlook.to_track : outlook.to_measure);
    }
  }
  infants.erase("");
  outlook.infants = static_cast<int>(infants.size());
  std::ranges::stable_sort(outlook.problems, {}, &Problem::row);
  return outlook;
}

}  // namespace kinfant
