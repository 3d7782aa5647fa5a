#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

#include "norms/fit_reference.h"

namespace kinfant::report {

/// As the `CentileChart` of scripts/centile_chart.js, with no recording on it.
[[nodiscard]] nlohmann::json centile_chart_data(const MeasureInfo& measure,
                                                const norms::CentileChart& chart);

/// A page of a reference's charts, with the recordings that they were fitted to.
[[nodiscard]] std::string reference_report(const Reference& reference,
                                           const std::vector<norms::ReferenceVisit>& visits,
                                           const std::vector<std::string>& where,
                                           const std::vector<std::string>& notes);

}  // namespace kinfant::report
