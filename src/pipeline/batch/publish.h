#pragma once

#include <filesystem>
#include <string_view>

#include "pipeline/batch/study_tables.h"

namespace kinfant {

inline constexpr std::string_view kIndexFileName = "index.html";
inline constexpr std::string_view kTableFileName = "recordings.csv";
inline constexpr std::string_view kWorkbookFileName = "recordings.xlsx";

/// The recording with the status and facts that its result gives it.
[[nodiscard]] CohortRecording with_result(CohortRecording recording, const StoredResult& result);

/// The recording as failed, with no trace of an earlier result.
[[nodiscard]] CohortRecording with_failure(CohortRecording recording, std::string message);

/// Writes a study's tables and overview, and then its study.json.
void publish(const std::filesystem::path& folder, const CohortResults& study, bool finished);

}  // namespace kinfant
