#include "study/listed_rows.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "formats/text.h"
#include "ratings/recording_register.h"
#include "system/input_file.h"

namespace kinfant::study {

cohort::CohortRow row_of_upload(const std::filesystem::path& study,
                                const ratings::RegisteredRecording& upload,
                                std::size_t column_count) {
  return {.file = upload.upload_file,
          .input = ratings::upload_path(study, upload),
          .recording = {.infant = upload.listed.infant,
                        .age_days = upload.upload_age_days,
                        .values = std::vector<std::string>(column_count)}};
}

std::string masked_file(const cohort::CohortRow& row) {
  return formats::valid_utf8(row.mask(row.file, formats::DateContext::kFileName));
}

cohort::StudyEntry entry_of(const cohort::CohortRow& row, std::string key) {
  cohort::StudyEntry entry{.key = std::move(key),
                           .number = row.number,
                           .file = masked_file(row),
                           .age_days = row.recording.age_days,
                           .options = row.options,
                           .private_cells = row.private_cells};
  for (cohort::RowOption& option : entry.options) {
    option.value = row.mask(option.value, formats::DateContext::kText);
  }
  for (const cohort::Problem& problem : row.problems) {
    if (problem.effect != cohort::Problem::Effect::kWarning) {
      std::string& fault = problem.of_age ? entry.age_fault : entry.other_fault;
      fault += fault.empty() ? "" : " ";
      fault += fit_to_store(
          cohort::describe({.column = problem.column, .message = problem.message}), row);
    }
  }
  return entry;
}

cohort::CohortRow row_of_entry(const cohort::StudyEntry& entry, CohortRecording recording) {
  recording.age_days = entry.age_days;
  cohort::CohortRow row{.number = entry.number,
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

ratings::RecordingIdentity identity_of(const CohortRecording& recording,
                                       const std::vector<cohort::RowOption>& options) {
  ratings::RecordingIdentity identity{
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

std::string shown_name(const cohort::CohortRow& row) {
  return row.mask(system::recording_name(row.input), formats::DateContext::kFileName);
}

std::string fit_to_store(std::string message, const cohort::CohortRow& row) {
  if (row.input.has_parent_path()) {
    boost::replace_all(message, row.input.string(), shown_name(row));
  }
  return row.mask(message, formats::DateContext::kFileName);
}

}  // namespace kinfant::study
