#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "kinfant/analyze.h"

// How the report of an assessable recording opens: a few sentences and a handful of measures.

namespace kinfant::report {

/// A few sentences on the recording's centiles, or on why it has none.
[[nodiscard]] std::string describe_placement(const ChartPlacement& placement);

/// For templates/summary.html.
[[nodiscard]] nlohmann::json summary_text(const AnalysisResult& result);

/// The centile charts of the measures that have a centile, for scripts/centile_chart.js.
[[nodiscard]] nlohmann::json placed_charts_data(const AnalysisResult& result);

}  // namespace kinfant::report
