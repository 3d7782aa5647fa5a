#include <algorithm>
#include <map>
#include <set>

#include "cohort/loose_key.h"
#include "core/age.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "core/tracker_name.h"
#include "formats/motion_file.h"
#include "formats/recording_facts.h"
#include "formats/table.h"
#include "formats/text.h"
#include "kinfant/analyze.h"
#include "methods/extract.h"
#include "study/study_data.h"
#include "system/parallel_map.h"
#include "system/sha256.h"

namespace kinfant {
namespace study {
namespace {

/// The rows, each with an id. Throws InputError for what a sheet could not hold.
std::vector<StudyRow> checked_rows(std::vector<StudyRow> rows) {
  std::map<std::string, std::string> spellings;
  std::map<std::string, int> recordings_of;
  std::set<std::string> ids;
  for (int i = 0; StudyRow& row : rows) {
    // "A01" and "a01" as two infants would put one child on both sides of a validation.
    const auto require_one_spelling = [&](const std::string& kind, const std::string& key,
                                          const std::string& text) {
      if (const std::string& first = spellings.emplace(kind + key, text).first->second;
          first != text) {
        throw input_error("Row {}: the {} '{}' is also spelt '{}'. Spell it in one way.", i, kind,
                          formats::excerpt(text), formats::excerpt(first));
      }
    };
    if (cohort::loose_key(row.infant).empty()) {
      throw input_error("Row {} has no `infant`. Every recording needs one.", i);
    }
    require_one_spelling("infant", cohort::loose_key(row.infant), row.infant);
    require_one_spelling("family", cohort::loose_key(row.family), row.family);
    require_one_spelling("site", cohort::loose_key(row.site), row.site);
    for (const auto& [column, cell] : row.labels) {
      require_one_spelling("column", formats::column_key(column), column);
    }
    if (row.age_days && (*row.age_days < kMinAgeWeeks * kDaysPerWeek ||
                         *row.age_days >= (kMaxAgeWeeks + 1) * kDaysPerWeek)) {
      throw input_error("Row {}: `age_days` is {}, which is not from {} to {} weeks after term.", i,
                        *row.age_days, kMinAgeWeeks, kMaxAgeWeeks);
    }
    if (const int number = ++recordings_of[row.infant]; row.id.empty()) {
      row.id = fmt::format("{}-{}", row.infant, number);
    }
    if (!ids.insert(row.id).second) {
      throw input_error("Row {}: an earlier row has the `id` '{}'. Give each its own.", i,
                        formats::excerpt(row.id));
    }
    ++i;
  }
  return rows;
}

/// What a folder would hold of a recording's analysis.
struct KeptAnalysis {
  bool assessable = false;
  std::vector<Stretch> usable;
  double tracking_noise = kMissing;
  std::string poses_sha256;
};

KeptAnalysis analyse_row(int row, const Recording& recording, double min_usable_s) try {
  const AnalysisResult result = analyze(recording, {.min_usable_s = min_usable_s});
  return {result.assessable, as_stored(result.usable),
          result.measure("tracking_noise").value_or(kMissing),
          system::sha256(formats::to_poses_csv(recording))};
} catch (const InputError& error) {
  throw input_error("Row {}: {}", row, error.what());
}

template <typename Value>
Value setting_or(const Recording& recording, std::string_view name, const Value& otherwise) {
  const auto found = std::ranges::find(recording.settings, name, &Setting::name);
  const Value* value =
      found == recording.settings.end() ? nullptr : std::get_if<Value>(&found->value);
  return value != nullptr ? *value : otherwise;
}

class MemoryStudy final : public Data {
 public:
  MemoryStudy(std::vector<StudyRow> given, std::vector<Recording> recordings,
              const StudyOptions& options, const Progress& progress)
      : recordings_(std::move(recordings)), min_usable_s_(options.min_usable_s) {
    name = options.name;
    rows = checked_rows(std::move(given));
    analyses_ = system::parallel_map(
        static_cast<int>(rows.size()), options.threads, "Analysing the recordings", progress,
        [this](int row) { return analyse_row(row, recordings_[row], min_usable_s_); });
    std::set<std::string> columns;
    for (const StudyRow& row : rows) {
      for (const auto& [column, cell] : row.labels) {
        columns.insert(column);
      }
    }
    cohort.columns.assign(columns.begin(), columns.end());
    for (int row = 0; row < std::ssize(rows); ++row) {
      add_to_cohort(rows[row], recordings_[row], analyses_[row]);
    }
  }

  [[nodiscard]] std::optional<StudyReadLock> hold(std::string_view /*target*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] Recording recording(int row) const override { return recordings_[row]; }
  [[nodiscard]] FileSelection selection(int row) const override {
    const Recording& own = recordings_[row];
    const Stretch whole = FileSelection().stretch;
    return {{setting_or(own, "start_s", whole.start_s), setting_or(own, "end_s", whole.end_s)},
            setting_or(own, "person", std::string()),
            setting_or(own, "subject", std::string())};
  }
  [[nodiscard]] PoseTrack poses(int row) const override { return recordings_[row].raw; }
  [[nodiscard]] StoredRecording assessed(int row) const override {
    return with_trusted(poses(row), recordings_[row].motion, analyses_[row].usable, min_usable_s_);
  }
  [[nodiscard]] std::string stamp(int row) const override {
    const std::optional<int> age = rows[row].age_days;
    std::string facts = fmt::format("{} {} {}\n", poses_sha256(row), min_usable_s_,
                                    age ? std::to_string(*age) : "");
    for (const Stretch stretch : analyses_[row].usable) {
      facts += fmt::format("{} {}\n", stretch.start_s, stretch.end_s);
    }
    return system::sha256(facts + formats::to_motion_csv(recordings_[row].motion));
  }
  [[nodiscard]] methods::Inputs inputs(int row, const Skeleton& skeleton) const override {
    return methods::offered_by(skeleton, !recordings_[row].motion.samples.empty());
  }
  [[nodiscard]] std::string poses_sha256(int row) const override {
    return analyses_[row].poses_sha256;
  }
  [[nodiscard]] double tracking_noise(int row) const override {
    return analyses_[row].tracking_noise;
  }

 private:
  void add_to_cohort(StudyRow& row, const Recording& recording, const KeptAnalysis& analysis) {
    row.why_unusable = analysis.assessable ? "" : "Not assessable: its findings say why.";
    CohortRecording own{
        .id = row.id,
        .infant = row.infant,
        .family = row.family,
        .site = row.site,
        .age_days = row.age_days,
        .status = analysis.assessable ? RecordingStatus::kOk : RecordingStatus::kNotAssessable,
        // Poses that came from no file are their own input.
        .input_sha256 =
            recording.input_sha256.empty() ? analysis.poses_sha256 : recording.input_sha256,
        .tracker = recording.tracker,
        .simulated = recording.raw.source() == kSimulatedSource,
        .tuned_on = std::ranges::count(recording.findings, kTunedOnCode, &Finding::code) > 0};
    for (const std::string& column : cohort.columns) {
      own.values.push_back(row.labels[column]);
    }
    cohort.recordings.push_back(std::move(own));
  }

  std::vector<Recording> recordings_;
  double min_usable_s_;
  std::vector<KeptAnalysis> analyses_;
};

}  // namespace
}  // namespace study

Study::Study(std::vector<StudyRow> rows, std::vector<Recording> recordings,
             const StudyOptions& options, const Control& control) {
  if (rows.empty() || rows.size() != recordings.size()) {
    throw input_error("There are {} `rows` and {} `recordings`. Give a row for each recording.",
                      rows.size(), recordings.size());
  }
  if (options.threads < 1) {
    throw input_error("`threads` is {}. Give 1 or more.", options.threads);
  }
  const StopScope scope(control.stop);
  data_ = std::make_shared<const study::MemoryStudy>(std::move(rows), std::move(recordings),
                                                     options, control.progress);
}

}  // namespace kinfant
