#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "core/progress.h"
#include "simulation/infant.h"

namespace kinfant::simulation {

struct SimulateRequest {
  std::filesystem::path output;
  int infants = 20;
  double seconds = 60;
  double fps = 30;
  int width = 640;
  int height = 480;
  bool video = false;
  /// The infants take these in turn.
  std::vector<Movement> movements = {Movement::kFidgetyPresent, Movement::kFidgetyAbsent};
  double effect = 1;
  double noise = 0;  // Standard deviation of each coordinate in the pose files, in trunk lengths.
  std::uint64_t seed = 1;
  int threads = 1;
};

struct SimulateSummary {
  std::filesystem::path sheet;
  int removed_videos = 0;  // Simulated earlier, and no longer the match of their pose files.
};

/// Writes a cohort sheet, and a pose file and perhaps a video for each infant, all or nothing.
///
/// An infant's files do not depend on the number of infants or of threads. Throws InputError,
/// before any work, for a setting out of range or a file in the way that is not a simulated one.
SimulateSummary simulate_cohort(const SimulateRequest& request, const Progress& progress);

}  // namespace kinfant::simulation
