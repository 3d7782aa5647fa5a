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
  /// An infant has a visit at each of these post-term ages, all shifted by its own number of days,
  /// up to `age_spread_days` either way. With none it has one, in the period of its movement.
  std::vector<int> ages_days;
  int age_spread_days = 3;
  double trend = 0.03;  // With ages: the rise of the logarithm of the tempo in a week.
  int threads = 1;
};

struct SimulateSummary {
  std::filesystem::path sheet;
  int removed_videos = 0;  // Simulated earlier, and no longer the match of their pose files.
};

/// Writes a cohort sheet, and a pose file and perhaps a video for each visit, all or nothing.
///
/// An infant's files do not depend on the number of infants or of threads. Throws InputError,
/// before any work, for a setting out of range or a file in the way that is not a simulated one.
SimulateSummary simulate_cohort(const SimulateRequest& request, const Progress& progress);

}  // namespace kinfant::simulation
