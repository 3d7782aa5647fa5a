#pragma once

#include <filesystem>

#include "pipeline/load_network.h"
#include "tracking/accuracy.h"

namespace kinfant {

struct ScoreTrackerRequest {
  std::filesystem::path annotations;  // COCO keypoints, one infant to an image.
  std::filesystem::path images;
  std::filesystem::path output;  // A folder, for score.json and keypoints.json.
  NetworkOptions network;
  int threads = 1;
};

/// Runs the tracker on each whole image and compares it with the labels. Throws InputError.
Accuracy score_tracker(const ScoreTrackerRequest& request, const Progress& progress);

}  // namespace kinfant
