#pragma once

#include <string>

#include "kinfant/analyze.h"

namespace kinfant::analysis {

/// Rises when a key of result.json goes or changes its meaning. New keys leave it as it is.
inline constexpr int kResultFormat = 1;

/// The text of result.json, as docs/reference/files.md describes it. Bytes that are not UTF-8
/// become U+FFFD.
[[nodiscard]] std::string to_result_json(const AnalysisResult& result);

}  // namespace kinfant::analysis
