#pragma once

#include <string>
#include <vector>

#include "core/cohort.h"

namespace kinfant::report {

/// One recording of a study. A failed one has only its `recording` and `duplicate_of`.
struct OverviewRow {
  CohortRecording recording;
  std::string duplicate_of;
  double duration_s = 0;
  double usable_s = 0;
  std::vector<std::string> finding_codes;
  std::vector<double> measures;  // In the catalogue's order; NaN where there is none.
  std::vector<double> lows;      // The ends of their intervals, likewise.
  std::vector<double> highs;
};

struct StudyOverview {
  std::vector<OverviewRow> rows;
  int withdrawn_infants = 0;
  std::vector<Target> groupings;  // Of the rows.
};

/// A study's index.html, which links to the reports under recordings/.
[[nodiscard]] std::string study_report(const StudyOverview& overview);

}  // namespace kinfant::report
