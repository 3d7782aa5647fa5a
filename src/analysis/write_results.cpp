#include "analysis/result_file.h"
#include "formats/recording_facts.h"
#include "kinfant/analyze.h"
#include "kinfant/pose_files.h"
#include "report/recording_report.h"
#include "system/staged_files.h"

namespace kinfant {

void write_poses(const Recording& recording, const std::filesystem::path& path) {
  formats::require_consistent(recording);
  system::write_file(path, formats::to_poses_csv(recording));
}

void write_report(const AnalysisResult& result, const std::filesystem::path& path) {
  system::write_file(path, report::recording_report(result));
}

void write_result(const AnalysisResult& result, const std::filesystem::path& path) {
  system::write_file(path, analysis::to_result_json(result));
}

}  // namespace kinfant
