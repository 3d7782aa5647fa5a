#pragma once

#include <filesystem>

#include "analysis/analyze_file.h"
#include "report/accuracy_report.h"
#include "tracking/accuracy.h"

namespace kinfant::commands {

struct ScoreTrackerRequest {
  /// With `images`, COCO keypoints with one infant to an image. Else whatever `analyze` reads.
  std::filesystem::path input;
  std::filesystem::path images;
  /// The true poses of every frame of `input`; empty for the CSV file of the same stem beside it.
  std::filesystem::path truth;
  std::filesystem::path output;  // A folder, for score.json, keypoints.json and report.html.
  analysis::AnalyzeFileOptions options;  // Those that say how it is tracked or read.
  tracking::MetricScale scale;
};

/// Runs the tracker on each whole image, or on the video as `analyze` does, and compares what it
/// saw with the labels. Throws InputError.
report::TrackerScore score_tracker(const ScoreTrackerRequest& request, const Progress& progress);

}  // namespace kinfant::commands
