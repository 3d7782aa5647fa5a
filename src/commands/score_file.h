#pragma once

#include <string>

#include "report/accuracy_report.h"

namespace kinfant::commands {

/// The content of score.json, as docs/reference/tracker-score.md describes it. Numbers that are not
/// finite become null.
[[nodiscard]] std::string to_score_json(const report::TrackerScore& score);

}  // namespace kinfant::commands
