#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "core/file_names.h"
#include "core/progress.h"
#include "formats/read_poses.h"
#include "methods/method.h"
#include "pipeline/load_video.h"
#include "pipeline/overrule.h"
#include "report/analysis_result.h"

namespace kinfant {

class ScreeningModel;

/// How a recording is analysed.
struct AnalyzeOptions {
  PoseReadOptions poses;
  TrackerOptions tracker;
  Overrules overrules;
  double min_usable_s = 15;
  std::vector<std::shared_ptr<const ScreeningModel>> models;
};

struct AnalyzeRequest {
  std::filesystem::path input;
  std::filesystem::path output;  // A folder.
  std::optional<int> age_days;   // Post-term.
  Device device = Device::kCpu;  // Where the models' networks run.
  AnalyzeOptions options;
  std::string shown_name;  // What the outputs call the input; empty for its own name.
  /// Stretches that raters marked. They leave the measures and the models' inputs, not the poses.
  std::vector<Finding> marked;
};

/// Throws InputError for values that mean nothing.
void check_options(const AnalyzeOptions& options);

/// Analyses one recording and writes its poses, result and report, and for a video its
/// frame-difference signal: all or none.
///
/// The input is never written to: if it is the folder's own poses.csv, that file stays as it is.
/// Throws InputError or Interrupted. A recording that is not assessable is a result.
AnalysisResult analyze(const AnalyzeRequest& request, const Progress& progress);

/// The first half of `analyze`: reads or tracks the input, and writes nothing.
[[nodiscard]] Recording load_recording(const AnalyzeRequest& request, const Progress& progress);

/// The second half, for a caller that has checked the options.
AnalysisResult analyze(const Recording& recording, const AnalyzeRequest& request,
                       const Progress& progress);

}  // namespace kinfant
