#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/progress.h"
#include "kinfant/pose_files.h"
#include "kinfant/recording.h"
#include "loading/part_model_file.h"

namespace kinfant::commands {

struct TrainTrackerRequest {
  /// COCO keypoint annotations, and videos that each have a pose file of the same stem beside them.
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  std::filesystem::path images;     // Of the annotations, if not beside them.
  std::filesystem::path negatives;  // A folder of pictures without an infant, or empty.
  PoseReadOptions poses;
  Overrides trim;  // Only its start and end, which hold for each video.
  int max_images = 650;
  tracking::PartTrainingOptions options;
};

struct TrainTrackerSummary {
  loading::PartModelCard card;
  int filters = 0;
  int springs = 0;
  double cost = 0;
  std::vector<tracking::CostTrial> trials;
};

/// Trains a part model and writes it, in place of nothing but another part model.
///
/// `tell_left_out` hears of the labels that cannot be learned from, before the training starts.
/// Throws InputError or Interrupted.
TrainTrackerSummary train_tracker(const TrainTrackerRequest& request,
                                  const std::function<void(const std::string&)>& tell_left_out,
                                  const Progress& progress);

}  // namespace kinfant::commands
