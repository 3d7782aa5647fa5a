#pragma once

#include <string_view>

// The names of the outputs that several commands write or read.

namespace kinfant {

// Of a recording. An evaluation and a tracker's score have a report of the same name.
inline constexpr std::string_view kPosesFileName = "poses.csv";
inline constexpr std::string_view kResultFileName = "result.json";
inline constexpr std::string_view kReportFileName = "report.html";

// Of a study. A bundle has a dictionary too.
inline constexpr std::string_view kStudyFileName = "study.json";
inline constexpr std::string_view kIndexFileName = "index.html";
inline constexpr std::string_view kTableFileName = "recordings.csv";
inline constexpr std::string_view kWorkbookFileName = "recordings.xlsx";
inline constexpr std::string_view kWithdrawalsFileName = "withdrawn.json";
inline constexpr std::string_view kDictionaryFileName = "dictionary.csv";

}  // namespace kinfant
