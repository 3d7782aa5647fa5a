#include "batch/plan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "batch/absent_inputs.h"
#include "batch/configurer.h"
#include "batch/known_inputs.h"
#include "batch/rerun_notes.h"
#include "cohort/label.h"
#include "core/age.h"
#include "formats/text.h"
#include "study/listed_rows.h"
#include "study/recording_ids.h"
#include "study/review_input.h"
#include "study/sheet_contents.h"

namespace kinfant::batch {
namespace fs = std::filesystem;
namespace {

/// The study's folders, by their path and by the poses that they hold.
struct Holdings {
  std::map<fs::path, study::FolderState> states;
  std::map<std::string, fs::path> poses;
};

Holdings holdings_of(const std::vector<study::RecordingFolder>& folders) {
  Holdings holdings;
  for (const study::RecordingFolder& folder : folders) {
    holdings.states[folder.path] = folder.state;
    holdings.poses[folder.state.tracking_key] = folder.path;
  }
  return holdings;
}

BatchJob with_work(BatchJob job, const Holdings& holdings) {
  const fs::path& folder = job.row.recording.folder;
  if (const auto own = holdings.states.find(folder); own != holdings.states.end()) {
    job.earlier = own->second;
  }
  if (job.row.fails()) {
    return job;
  }
  const std::string done = job.earlier ? job.earlier->analysis_key : "";
  if (!done.empty() && done == job.state.analysis_key) {
    job.result = analysis::read_stored_result(folder);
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

std::vector<std::string> notes_on(const cohort::CohortSheet& sheet,
                                  const std::vector<study::RecordingFolder>& existing) {
  std::vector<std::string> notes;
  if (!sheet.private_columns.empty()) {
    std::vector<std::string> names(sheet.private_columns.size());
    std::ranges::transform(sheet.private_columns, names.begin(), formats::excerpt);
    notes.push_back(fmt::format(
        "Left out of the tables and pages: {}. --keep-column HEADER shows one. They stay in "
        "private/, where train, evaluate and export find them.",
        fmt::join(names, ", ")));
  }
  std::set<fs::path> listed;
  for (const cohort::CohortRow& row : sheet.rows) {
    listed.insert(row.recording.folder);
    // With no row to look it up by, the user could not tell which file it was.
    if (row.number == 0 && row.recording.id.find(formats::kDateMask) != std::string::npos) {
      notes.push_back(fmt::format("{} is recording {}.", row.file, row.recording.id));
    }
  }
  const auto dropped = std::ranges::count_if(
      existing,
      [&listed](const study::RecordingFolder& folder) { return !listed.contains(folder.path); });
  if (dropped > 0) {
    notes.push_back(fmt::format(
        "Folders of recordings that the sheet no longer lists are kept, in no table: {}.",
        dropped));
  }
  return notes;
}

std::vector<std::string> notes_on_review(const std::vector<BatchJob>& jobs,
                                         const study::StudyReview& review) {
  std::size_t unlisted = review.ratings().size();
  int corrected = 0;
  std::size_t unlisted_tracks = review.corrected_count();
  for (const BatchJob& job : jobs) {
    unlisted -= review.ratings().count(job.entry.key);
    unlisted_tracks -= job.corrections.empty() ? 0 : 1;
    const auto [infant, age_days, view] = review.input_for(job.entry.key).correction;
    corrected += !job.uploaded && (infant || age_days || view) ? 1 : 0;
  }
  std::vector<std::string> notes;
  if (corrected > 0) {
    notes.push_back(fmt::format(
        "Recordings whose infant, age or view was corrected in review, which overrules the sheet: "
        "{}.",
        corrected));
  }
  if (unlisted > 0) {
    notes.push_back(fmt::format(
        "Rated recordings whose file the sheet no longer leads to: {}. Their ratings are kept, in "
        "no table, and return with that very file.",
        unlisted));
  }
  if (unlisted_tracks > 0) {
    notes.push_back(fmt::format(
        "Corrected tracks whose file the sheet no longer leads to: {}. Their corrections are kept, "
        "and return with that very file.",
        unlisted_tracks));
  }
  return notes;
}

/// Warns of each of a sheet's values in whose place review has another.
std::vector<cohort::Problem> overridden_values(const cohort::CohortRow& row,
                                               const RecordingCorrection& correction) {
  std::vector<cohort::Problem> problems;
  const auto warn = [&](std::string_view what, const std::string& listed, const std::string& used) {
    problems.push_back({.effect = cohort::Problem::Effect::kWarning,
                        .row = row.number,
                        .message = fmt::format(
                            "the {} is '{}' here, but was corrected in review to '{}', which is "
                            "used. Change the sheet, or enter the sheet's value in review.",
                            what, formats::excerpt(listed), formats::excerpt(used))});
  };
  const CohortRecording& listed = row.recording;
  if (correction.infant &&
      cohort::label_key(*correction.infant) != cohort::label_key(listed.infant)) {
    warn("infant", listed.infant, *correction.infant);
  }
  if (correction.age_days && listed.age_days && correction.age_days != listed.age_days) {
    warn("age", format_age(*listed.age_days), format_age(*correction.age_days));
  }
  return problems;
}

/// The keys of the uploads, by their files.
using UploadKeys = std::map<fs::path, std::string>;

/// For each row, its key and how it is listed.
std::vector<ratings::RegisteredRecording> identify(const std::vector<cohort::CohortRow>& rows,
                                                   const UploadKeys& uploads,
                                                   const study::StudyReview& review) {
  std::vector<ratings::RecordingIdentity> identities;
  identities.reserve(rows.size());
  for (const cohort::CohortRow& row : rows) {
    // With no content, an upload is not taken for a row of the sheet.
    identities.push_back(uploads.contains(row.input) && row.number == 0
                             ? ratings::RecordingIdentity()
                             : study::identity_of(row.recording, row.options));
  }
  const std::vector<std::string> keys = ratings::keys_for(identities, review.recordings());
  std::vector<ratings::RegisteredRecording> recordings;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool uploaded = identities[i] == ratings::RecordingIdentity();
    recordings.push_back({uploaded ? uploads.at(rows[i].input) : keys[i], identities[i]});
  }
  return recordings;
}

/// The jobs, not yet configured, and what the register lacks.
BatchPlan with_jobs(BatchPlan plan, std::vector<cohort::CohortRow> rows, const UploadKeys& uploads,
                    const study::StudyReview& review, std::optional<int> default_age_days) {
  const std::vector<ratings::RegisteredRecording> recordings = identify(rows, uploads, review);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const ratings::RegisteredRecording& recording = recordings[i];
    const ratings::RegisteredRecording* known = review.find(recording.key);
    if (!recording.listed.input_sha256.empty() &&
        (known == nullptr || known->listed != recording.listed)) {
      plan.to_register.push_back(recording);
    }
    const study::ReviewInput input = review.input_for(recording.key);
    if (rows[i].number > 0) {
      std::ranges::move(overridden_values(rows[i], input.correction),
                        std::back_inserter(plan.problems));
    }
    if (!rows[i].recording.age_days && !rows[i].fails() && !input.uploaded) {
      rows[i].recording.age_days = default_age_days;
    }
    cohort::StudyEntry entry = study::entry_of(rows[i], recording.key);
    plan.jobs.push_back(job_for(std::move(rows[i]), std::move(entry), input));
    plan.jobs.back().table_row = i;
  }
  return plan;
}

Finding finding_of(const ratings::RaterMark& mark) {
  const std::string_view name = ratings::rater_mark_name(mark.kind);
  return {study::marked_code(mark.kind), fmt::format("Left out, as a rater marked it: {}.", name),
          mark.stretch};
}

}  // namespace

BatchPlan make_plan(cohort::CohortSheet sheet, const BatchRequest& request, Downloads downloads,
                    const Progress& progress) {
  const study::StudyReview review(request.study);
  UploadKeys uploads;
  for (const ratings::RegisteredRecording& recording : review.recordings()) {
    if (!recording.upload_file.empty()) {
      sheet.rows.push_back(study::row_of_upload(request.study, recording, sheet.columns.size()));
      uploads[sheet.rows.back().input] = recording.key;
    }
  }
  KnownInputs inputs(request.study, review, sheet.rows);
  const auto recall = [&inputs](const cohort::CohortRow& row) { return inputs.content_of(row); };
  study::SheetContents contents =
      study::read_contents(std::move(sheet), request.study, recall, request.threads, progress);
  study::ListedContents listed = inputs.with(contents.sheet.rows);
  const std::vector<study::RecordingFolder> existing = study::list_recording_folders(request.study);
  sheet = study::assign_folders(study::assign_ids(std::move(contents.sheet), existing),
                                request.study, existing);
  sheet = study::flag_duplicates(std::move(sheet));

  BatchPlan plan{.columns = sheet.columns,
                 .file_column = sheet.file_column,
                 .problems = sheet.problems,
                 .notes = notes_on(sheet, existing),
                 .hashes = std::move(contents.hashes),
                 .contents = std::move(listed)};
  plan = with_jobs(std::move(plan), std::move(sheet.rows), uploads, review, request.age_days);
  plan.jobs = with_infant_contents(std::move(plan.jobs), review);
  std::ranges::move(notes_on_review(plan.jobs, review), std::back_inserter(plan.notes));
  Configurer configurer(request.options_for, downloads, progress);
  plan = configure_jobs(std::move(plan), existing, configurer);
  plan.jobs = decide_work(std::move(plan.jobs), existing);
  plan.weights_problem = configurer.weights_problem();
  std::ranges::move(rerun_notes(plan, existing), std::back_inserter(plan.notes));
  return plan;
}

std::vector<BatchJob> with_infant_contents(std::vector<BatchJob> jobs,
                                           const study::StudyReview& review) {
  std::map<std::string, std::set<std::string>> contents;  // By infant.
  std::set<std::string> listed;
  for (const BatchJob& job : jobs) {
    contents[cohort::label_key(job.row.recording.infant)].insert(job.row.recording.input_sha256);
    listed.insert(job.entry.key);
  }
  for (const ratings::RegisteredRecording& recording : review.recordings()) {
    if (!listed.contains(recording.key)) {
      contents[cohort::label_key(recording.infant())].insert(recording.listed.input_sha256);
    }
  }
  for (BatchJob& job : jobs) {
    const std::set<std::string>& own = contents[cohort::label_key(job.row.recording.infant)];
    job.infant_contents.assign(own.begin(), own.end());
  }
  return jobs;
}

std::vector<BatchJob> decide_work(std::vector<BatchJob> jobs,
                                  const std::vector<study::RecordingFolder>& existing) {
  const Holdings holdings = holdings_of(existing);
  for (BatchJob& job : jobs) {
    job = with_work(std::move(job), holdings);
  }
  return jobs;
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
  std::ranges::stable_sort(outlook.problems, {}, &cohort::Problem::row);
  return outlook;
}

BatchJob job_for(cohort::CohortRow row, cohort::StudyEntry entry,
                 const study::ReviewInput& review) {
  const RecordingCorrection& correction = review.correction;
  row.recording.infant = correction.infant.value_or(row.recording.infant);
  if (correction.age_days) {
    row.recording.age_days = correction.age_days;
    std::erase_if(row.problems, [](const cohort::Problem& problem) { return problem.of_age; });
  }
  if (correction.view) {
    static const std::set<std::string> roles = {"subject", "rotate", "mirror", "start", "end"};
    std::erase_if(row.options,
                  [](const cohort::RowOption& option) { return roles.contains(option.role); });
  }
  entry.review_stamp = study::review_stamp(review);
  entry.own_view = correction.view.has_value();
  BatchJob job{.row = std::move(row),
               .entry = std::move(entry),
               .view = correction.view,
               .uploaded = review.uploaded,
               .corrections = ratings::corrections_in(review.track_edits)};
  for (const ratings::RaterMark& mark : review.excluded) {
    job.marked.push_back(finding_of(mark));
  }
  return job;
}

}  // namespace kinfant::batch
