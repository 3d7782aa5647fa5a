#include "pipeline/batch/listed_rows.h"

#include <fmt/format.h>

#include <set>

#include "formats/text.h"
#include "pipeline/batch/job.h"
#include "pipeline/batch/marked_code.h"
#include "ratings/recording_register.h"

namespace kinfant {
namespace {

Finding finding_of(const RaterMark& mark) {
  const std::string_view name = rater_mark_name(mark.kind);
  return {marked_code(mark.kind), fmt::format("Left out, as a rater marked it: {}.", name),
          mark.stretch};
}

}  // namespace

CohortRow row_of_upload(const std::filesystem::path& study, const RegisteredRecording& upload,
                        std::size_t column_count) {
  return {.file = upload.upload_file,
          .input = upload_path(study, upload),
          .recording = {.infant = upload.listed.infant,
                        .age_days = upload.upload_age_days,
                        .values = std::vector<std::string>(column_count)}};
}

std::string masked_file(const CohortRow& row) {
  return valid_utf8(row.mask(row.file, Suspicion::kFileName));
}

StudyEntry entry_of(const CohortRow& row, std::string key) {
  StudyEntry entry{.key = std::move(key),
                   .number = row.number,
                   .file = masked_file(row),
                   .age_days = row.recording.age_days,
                   .options = row.options,
                   .private_cells = row.private_cells};
  for (RowOption& option : entry.options) {
    option.value = row.mask(option.value, Suspicion::kText);
  }
  for (const Problem& problem : row.problems) {
    if (problem.effect != Problem::Effect::kWarning) {
      std::string& fault = problem.of_age ? entry.age_fault : entry.other_fault;
      fault += fault.empty() ? "" : " ";
      fault += fit_to_store(describe({.column = problem.column, .message = problem.message}), row);
    }
  }
  return entry;
}

CohortRow row_of_entry(const StudyEntry& entry, CohortRecording recording) {
  recording.age_days = entry.age_days;
  CohortRow row{.number = entry.number,
                .file = entry.file,
                .recording = std::move(recording),
                .options = entry.options};
  if (!entry.age_fault.empty()) {
    row.problems.push_back({.row = entry.number, .message = entry.age_fault, .of_age = true});
  }
  if (!entry.other_fault.empty()) {
    row.problems.push_back({.row = entry.number, .message = entry.other_fault});
  }
  return row;
}

RecordingIdentity identity_of(const CohortRecording& recording,
                              const std::vector<RowOption>& options) {
  RecordingIdentity identity{
      .input_sha256 = recording.input_sha256, .id = recording.id, .infant = recording.infant};
  for (const auto& [role, column, value] : options) {
    if (role == "subject" || role == "person") {
      identity.subject += fmt::format("{}={} ", role, value);
    } else if (role == "start" || role == "end") {
      identity.trim += fmt::format("{}={} ", role, value);
    }
  }
  return identity;
}

BatchJob job_for(CohortRow row, StudyEntry entry, const ReviewInput& review) {
  const RecordingCorrection& correction = review.correction;
  row.recording.infant = correction.infant.value_or(row.recording.infant);
  if (correction.age_days) {
    row.recording.age_days = correction.age_days;
    std::erase_if(row.problems, [](const Problem& problem) { return problem.of_age; });
  }
  if (correction.view) {
    static const std::set<std::string> roles = {"subject", "rotate", "mirror", "start", "end"};
    std::erase_if(row.options, [](const RowOption& option) { return roles.contains(option.role); });
  }
  entry.review_stamp = review_stamp(review);
  entry.own_view = correction.view.has_value();
  BatchJob job{.row = std::move(row),
               .entry = std::move(entry),
               .view = correction.view,
               .uploaded = review.uploaded};
  for (const RaterMark& mark : review.excluded) {
    job.marked.push_back(finding_of(mark));
  }
  return job;
}

}  // namespace kinfant
