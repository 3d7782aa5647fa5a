#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/stored_result.h"
#include "core/cohort.h"
#include "norms/reference.h"
#include "study/study_lock.h"

namespace kinfant::commands {

struct MeasuredRow {
  CohortRecording recording;
  analysis::StoredResult result;
  bool chosen = false;           // By `where`, and not another infant's file over again.
  bool repeats_another = false;  // Whether it is the file of a chosen row of another infant.

  [[nodiscard]] norms::MeasureOrigin origin() const {
    return {recording.tracker, recording.simulated};
  }
};

/// A study's measures, for statistics over its infants. It is locked while this lives.
struct MeasuredStudy {
  study::StudyReadLock lock;
  Cohort cohort;
  std::vector<MeasuredRow> rows;  // The assessable ones.
  norms::MeasureOrigin origin;    // Of those that are chosen.
  std::vector<std::string> notes;

  /// For each infant that has any, in the sheet's order, its chosen rows.
  [[nodiscard]] std::vector<std::vector<const MeasuredRow*>> chosen_by_infant() const;
};

/// Each of `where` is COLUMN=VALUE. Throws InputError if it chooses nothing, if what it chooses is
/// of several trackers, or if the study was measured by an earlier Kinfant.
[[nodiscard]] MeasuredStudy read_measured_study(const std::filesystem::path& folder,
                                                const std::vector<std::string>& where, int threads);

/// Throws InputError unless `files` in `folder` are absent, or the first is a table with this
/// `header`, which shows that an earlier run wrote them.
void require_own_tables(const std::filesystem::path& folder,
                        const std::vector<std::string_view>& files, std::string_view header);

}  // namespace kinfant::commands
