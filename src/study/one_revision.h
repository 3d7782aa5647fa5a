#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cohort/problem.h"
#include "study/study_tables.h"

// A study's measures come from one revision of the tracker, and from one of the analysis.

namespace kinfant::study {

/// For each row's tracker revision, 0 for none, why the row cannot stay; empty if it can. A pose
/// file cannot be tracked again, so the revision that most rows have stays, or of two the later.
[[nodiscard]] std::vector<std::string> revision_conflicts(const std::vector<int>& revisions);

/// The table with those rows as failed. Their folders stay.
[[nodiscard]] CohortResults with_one_revision(
    CohortResults table, const std::function<void(const cohort::Problem&)>& on_failure);

/// What to show of a table whose update was cut off: the rows of an earlier tracker or analysis
/// than another row's are not analysed yet. Nothing if there are none.
[[nodiscard]] std::optional<CohortResults> without_superseded(const CohortResults& table);

/// Throws InputError if the recordings are of several revisions of the tracker.
void require_one_revision(const Cohort& cohort, const std::filesystem::path& study);

}  // namespace kinfant::study
