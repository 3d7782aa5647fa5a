#pragma once

#include <string>

#include "report/accuracy_report.h"

namespace kinfant {

/// The content of score.json, as docs/reference/tracker-score.md describes it. Numbers that are not
/// finite become null.
[[nodiscard]] std::string to_score_json(const TrackerScore& score);

}  // namespace kinfant
