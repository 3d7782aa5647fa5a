#pragma once

#include <nlohmann/json_fwd.hpp>

#include <vector>

#include "kinematics/kinematics.h"
#include "kinfant/analyze.h"

namespace kinfant::report {

/// Every measure, laid out for templates/measures.html: a table for each quantity, under a few
/// headings. A measure that is new to the report gets a table of its own.
[[nodiscard]] nlohmann::json measure_tables(const AnalysisResult& result);

/// One cell of those tables: `{name, measured, value, text, interval, centile}`. The last three are
/// text, and the last two may be empty.
[[nodiscard]] nlohmann::json measure_cell(const std::string& name, const AnalysisResult& result);

/// Rows of `{label, cells}`, each cell a `{name, text}`: one for each of six body parts, or else
/// left and right for each limb joint.
[[nodiscard]] nlohmann::json coverage_rows(const std::vector<JointCoverage>& coverage,
                                           bool of_parts);

/// As the `MeasureInfo` of scripts/study_data.js.
[[nodiscard]] nlohmann::json measure_data(const MeasureInfo& measure);
[[nodiscard]] nlohmann::json measure_catalogue_data();

}  // namespace kinfant::report
