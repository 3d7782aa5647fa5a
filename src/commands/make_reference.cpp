#include "commands/make_reference.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "commands/measured_study.h"
#include "core/error.h"
#include "core/file_names.h"
#include "core/words.h"
#include "formats/sheets/data_table.h"
#include "norms/fit_reference.h"
#include "norms/reference_file.h"
#include "report/reference_report.h"
#include "study/stored_recording.h"
#include "system/sha256.h"
#include "system/staged_files.h"
#include "system/worker_pool.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kCentilesFileName = "centiles.csv";

/// The recordings that the charts are fitted to.
struct ReferenceMembers {
  std::vector<norms::ReferenceVisit> visits;
  std::map<std::string, int> infants;  // Their numbers in `visits`, by their ids.
  int without_age = 0;
  int low_frame_rate = 0;
};

ReferenceMembers members_of(const MeasuredStudy& study) {
  ReferenceMembers members;
  for (const MeasuredRow& row : study.rows) {
    if (row.chosen && norms::has_low_frame_rate(row.result.findings)) {
      ++members.low_frame_rate;
    } else if (row.chosen && row.recording.age_days) {
      const int infant =
          members.infants.try_emplace(row.recording.infant, members.infants.size()).first->second;
      members.visits.push_back(
          {infant, *row.recording.age_days, row.result.usable_s, row.result.measures});
    } else if (row.chosen) {
      ++members.without_age;
    }
  }
  return members;
}

std::vector<std::string> notes_on_left_out(const ReferenceMembers& members) {
  std::vector<std::string> notes;
  for (const auto& [count, cause] : {std::pair(members.without_age, "without an age"),
                                     {members.low_frame_rate, "whose frame rate is too low"}}) {
    if (count > 0) {
      notes.push_back(fmt::format("Left out: {} {}.", count_in_words(count, "recording"), cause));
    }
  }
  return notes;
}

/// Of every file of its infants, also of those that were not chosen or not measured.
void add_fingerprints(Reference& reference, const Cohort& cohort, const ReferenceMembers& members,
                      int threads) {
  std::set<std::string> files;
  std::vector<fs::path> folders;
  for (const CohortRecording& recording : cohort.recordings) {
    if (members.infants.contains(recording.infant)) {
      files.insert(recording.input_sha256);
      folders.push_back(recording.folder);
    }
  }
  std::erase(folders, fs::path());
  for (const std::string& poses : system::WorkerPool(threads).map(
           static_cast<int>(folders.size()),
           [&](int i) { return study::stored_poses_sha256(folders[i]); })) {
    files.insert(poses);
  }
  files.erase("");
  reference.salt = system::fingerprint(system::sha256(fmt::to_string(fmt::join(files, ""))));
  for (const std::string& file : files) {
    reference.held.insert(reference.fingerprint_of(file));
  }
}

/// Each recording on charts that do not hold its infant.
formats::DataTable centile_table(const MeasuredStudy& study, const ReferenceMembers& members,
                                 const norms::FittedReference& fitted) {
  const Reference& reference = fitted.reference;
  formats::DataTable table{.header = {"recording", "infant", "age_days", "in_reference",
                                      "reference_note", "deviation", "deviation_centile"}};
  for (std::size_t i = 0; i < reference.charts.size(); ++i) {
    if (reference.charts[i].chart) {
      table.header.push_back(measure_catalogue()[i].name + "_centile");
    }
  }
  for (const MeasuredRow& row : study.rows) {
    const CohortRecording& recording = row.recording;
    const auto member = members.infants.find(recording.infant);
    const bool held = member != members.infants.end();
    std::string note = norms::why_not_comparable(
        reference, {recording.age_days, row.result.usable_s, row.result.measures,
                    norms::has_low_frame_rate(row.result.findings)});
    if (!reference.origin.goes_with(row.origin())) {
      note = "Its poses are from another tracker.";
    } else if (row.repeats_another ||
               (!held && reference.holds_any({&recording.input_sha256, 1}))) {
      note = "Its file is also that of an infant in the reference.";
    }
    std::vector<double> zs(reference.charts.size(), kMissing);
    if (note.empty()) {
      zs = norms::z_scores(held ? fitted.without(member->second) : reference, row.result.measures,
                           recording.age_days.value_or(0));
    }
    const std::optional<Deviation> deviation = norms::deviation_of(reference, zs);
    std::vector<formats::DataCell> cells = {recording.id,
                                            recording.infant,
                                            recording.age_days ? *recording.age_days : kMissing,
                                            held ? 1.0 : 0.0,
                                            note,
                                            deviation ? deviation->rms_z : kMissing,
                                            deviation ? deviation->centile : kMissing};
    for (std::size_t i = 0; i < zs.size(); ++i) {
      if (reference.charts[i].chart) {
        cells.emplace_back(std::isnan(zs[i]) ? kMissing : norms::centile_of_z(zs[i]));
      }
    }
    table.rows.push_back(std::move(cells));
  }
  return table;
}

std::string summary_of(const Reference& reference) {
  const auto charts = std::ranges::count_if(
      reference.charts, [](const norms::MeasureChart& one) { return one.chart.has_value(); });
  return fmt::format("Charts of {}, from {} of {}, for the ages {}.",
                     count_in_words(charts, "measure"),
                     count_in_words(reference.recordings, "recording"),
                     count_in_words(reference.infants, "infant"), reference.describe_ages());
}

}  // namespace

std::vector<std::string> make_reference(const ReferenceRequest& request, const Progress& progress) {
  if (fs::exists(request.output) && !norms::is_reference_file(request.output)) {
    throw input_error("{}: is in the way, and is not a reference. Name another file with `output`.",
                      request.output.string());
  }
  if (!request.report.empty()) {
    require_own_tables(request.report, {kCentilesFileName, kReportFileName},
                       "recording,infant,age_days,in_reference,");
    for (const std::string_view name : {kCentilesFileName, kReportFileName}) {
      if (fs::weakly_canonical(fs::absolute(request.output)) ==
          fs::weakly_canonical(fs::absolute(request.report / name))) {
        throw input_error("{}: is a file of the report. Name another with `output`.",
                          request.output.string());
      }
    }
  }
  const MeasuredStudy study = read_measured_study(request.study, request.where, request.threads);
  const ReferenceMembers members = members_of(study);
  if (std::ssize(members.infants) < norms::kLeastReferenceInfants) {
    throw input_error(
        "{}: a reference needs {} infants with a measured recording and an age, and this has {}. "
        "{}",
        request.study.string(), norms::kLeastReferenceInfants, members.infants.size(),
        fmt::join(notes_on_left_out(members), " "));
  }
  norms::FittedReference fitted = norms::fit_reference(members.visits, request.threads, progress);
  Reference& reference = fitted.reference;
  reference.origin = study.origin;
  std::set<std::string> columns;
  for (const std::string& condition : request.where) {
    columns.insert(condition.substr(0, condition.find_first_of(":=")));
  }
  reference.chosen_by.assign(columns.begin(), columns.end());
  add_fingerprints(reference, study.cohort, members, request.threads);

  std::vector<std::string> notes = {summary_of(reference)};
  notes.insert(notes.end(), study.notes.begin(), study.notes.end());
  std::ranges::move(notes_on_left_out(members), std::back_inserter(notes));
  system::StagedFiles files;
  if (!request.report.empty()) {
    files.write(request.report / kCentilesFileName,
                formats::to_csv(centile_table(study, members, fitted)));
    files.write(request.report / kReportFileName,
                report::reference_report(reference, members.visits, request.where, notes));
  }
  files.write(request.output, norms::to_reference_json(reference));
  study.lock.require_unchanged();
  files.commit();
  return notes;
}

}  // namespace kinfant::commands
