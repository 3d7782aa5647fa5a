#pragma once

#include <string>
#include <vector>

#include "cohort/cohort_sheet.h"

// For the tests of cohort sheets.

namespace kinfant::cohort {

inline std::vector<std::string> problems(const CohortSheet& sheet, Problem::Effect effect) {
  std::vector<Problem> all = sheet.problems;
  for (const CohortRow& row : sheet.rows) {
    all.insert(all.end(), row.problems.begin(), row.problems.end());
  }
  std::vector<std::string> lines;
  for (const Problem& problem : all) {
    if (problem.effect == effect) {
      lines.push_back(describe(problem));
    }
  }
  return lines;
}

/// -999 where it is unknown.
inline std::vector<int> ages_in(const CohortSheet& sheet) {
  std::vector<int> ages;
  ages.reserve(sheet.rows.size());
  for (const CohortRow& row : sheet.rows) {
    ages.push_back(row.recording.age_days.value_or(-999));
  }
  return ages;
}

}  // namespace kinfant::cohort
