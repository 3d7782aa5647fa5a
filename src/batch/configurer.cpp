#include "batch/configurer.h"

#include <fmt/format.h>

#include "batch/job_keys.h"
#include "core/error.h"
#include "formats/read_pose_file.h"
#include "loading/load_estimator.h"
#include "study/listed_rows.h"
#include "system/sha256.h"

namespace kinfant::batch {
namespace fs = std::filesystem;
namespace {

using Effect = cohort::Problem::Effect;

RecordingOptions with_view(RecordingOptions own, const RecordingView& view) {
  own.options.overrides = {.start_s = view.start_s,
                           .end_s = view.end_s,
                           .rotate_deg = view.rotate_deg,
                           .mirror = view.mirror};
  own.options.poses.subject = view.subject;
  for (const char* name : {"start", "end", "rotate", "mirror", "subject"}) {
    own.settings.erase(name);
  }
  for (const auto& [name, value] : {std::pair("start", view.start_s), std::pair("end", view.end_s),
                                    std::pair("rotate", view.rotate_deg)}) {
    if (value) {
      own.settings[name] = {fmt::to_string(*value)};
    }
  }
  if (view.mirror) {
    own.settings["mirror"] = {"true"};
  }
  if (view.subject) {
    own.settings["subject"] = {fmt::format("{},{}", view.subject->x, view.subject->y)};
    own.settings.erase("person");
    own.options.poses.person.clear();
  }
  return own;
}

/// What the command says of the sheet's files does not hold for an upload.
RecordingOptions for_upload(RecordingOptions own) {
  own.options.poses = {};
  for (const char* name : {"fps", "picture-size", "joint", "person", "skeleton"}) {
    own.settings.erase(name);
  }
  return with_view(std::move(own), {});
}

}  // namespace

Configurer::Configurer(OptionsForRow options_for, Downloads downloads, Progress progress)
    : options_for_(std::move(options_for)), downloads_(downloads), progress_(std::move(progress)) {}

BatchJob Configurer::configure(BatchJob job, const std::string& file_column) {
  const std::optional<RecordingOptions> own = options_of(job);
  if (!own) {
    job = with_option_problems(std::move(job));
  }
  try {
    if (!job.row.recording.input_sha256.empty() && !job.row.input.empty()) {
      job.is_video = !formats::is_pose_input(job.row.input);
    }
    if (!own || job.row.fails()) {
      return job;
    }
    job.shown_name = study::shown_name(job.row);
    job.options = own->options;
    const std::string weights_sha256 = job.is_video ? weights(job.options) : "";
    job = with_keys(std::move(job), own->settings, weights_sha256);
    job.options.tracker.network.offline = true;  // What can be downloaded now has been.
  } catch (const InputError& error) {
    job.row.problems.push_back({Effect::kFailsRow, job.row.number, file_column, error.what()});
  }
  return job;
}

BatchJob Configurer::configure_for_poses(BatchJob job, const analysis::StoredResult& result,
                                         const std::string& tracking_key) {
  const std::optional<RecordingOptions> own = options_of(job);
  if (!own) {
    return with_option_problems(std::move(job));
  }
  job.row.input.clear();
  job.is_video = result.is_video;
  job.shown_name = result.input_name;
  job.options = own->options;
  job.state = state_for(job, own->settings, tracking_key);
  return job;
}

bool Configurer::asks_for_poses_of(const BatchJob& job, const study::RecordingFolder& folder,
                                   const analysis::StoredResult& result) {
  const std::optional<RecordingOptions> own = options_of(job);
  if (!own || !has_poses_for(own->settings, folder, result)) {
    return false;
  }
  // Results stand also on a machine that has no pose network.
  return !result.is_video || weights(own->options).empty() ||
         weights(own->options) == result.tracker.weights_sha256;
}

std::optional<RecordingOptions> Configurer::options_of(const BatchJob& job) {
  std::vector<std::string> key;
  for (const cohort::RowOption& option : job.row.options) {
    key.insert(key.end(), {option.role, option.value});
  }
  const auto [entry, is_new] = known_options_.try_emplace(key);
  if (is_new && complaint_about(job.row.options).empty()) {
    entry->second = options_for_(job.row.options);
    entry->second->settings = comparable(std::move(entry->second->settings));
    if (!entry->second->options.tracker.can_adapt()) {
      entry->second->settings.erase("no-adapt");
    }
  }
  std::optional<RecordingOptions> own = entry->second;
  if (own && job.uploaded) {
    own = for_upload(std::move(*own));
  }
  return own && job.view ? with_view(std::move(*own), *job.view) : own;
}

std::string Configurer::complaint_about(const std::vector<cohort::RowOption>& own) const {
  try {
    analysis::check_options(options_for_(own).options);
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

BatchJob Configurer::with_option_problems(BatchJob job) const {
  cohort::CohortRow& row = job.row;
  const std::size_t earlier = row.problems.size();
  for (const cohort::RowOption& option : row.options) {
    if (const std::string complaint = complaint_about({option}); !complaint.empty()) {
      row.problems.push_back({Effect::kFailsRow, row.number, option.column,
                              fmt::format("{} If the column means something else, add --column {}=",
                                          complaint, option.role)});
    }
  }
  if (row.problems.size() == earlier) {
    row.problems.push_back({Effect::kFailsRow, row.number, "", complaint_about(row.options)});
  }
  return job;
}

const std::string& Configurer::weights(const analysis::AnalyzeFileOptions& options) {
  if (weights_.empty() && weights_problem_.empty()) {
    TrackerOptions tracker = options.tracker;
    tracker.network.offline = tracker.network.offline || downloads_ == Downloads::kNever;
    try {
      weights_ = loading::weights_sha256_of(tracker, progress_);
    } catch (const InputError& error) {
      weights_problem_ = error.what();
    }
  }
  return weights_;
}

OptionsForRow options_of(const study::SavedBatch& saved, const StudyRun& run) {
  for (const auto& [path, hash] : saved.model_sha256s) {
    if (!fs::is_regular_file(path) || system::sha256_of_file(path) != hash) {
      throw input_error(
          "{}: the study is scored with this file, which has moved or changed. Put it back, or "
          "run batch with the sheet again.",
          path);
    }
  }
  return run.parse_options(saved.settings);
}

}  // namespace kinfant::batch
