#pragma once

#include <cstdint>

#include "kinfant/recording.h"

namespace kinfant {

/// The patterns that a simulated infant can show. They caricature the clinical categories.
enum class Movement {
  kFidgetyPresent,
  kFidgetyAbsent,
  kNormalWrithing,
  kPoorRepertoire,
  kCrampedSynchronised,
};

struct SimulateOptions {
  double seconds = 60;
  double fps = 30;
  int width = 640;  // Of the picture, in pixels. Both are even.
  int height = 480;
  Movement movement = Movement::kFidgetyPresent;
  double effect = 1;       // From 0 to 2: how far the pattern departs from all the others.
  double noise = 0;        // The standard deviation of each coordinate, in trunk lengths.
  std::uint64_t seed = 1;  // Of a cohort.
  int infant = 0;          // Which of that cohort's infants, from 0.
  int visit = 0;           // Each has the same infant on another day, before another camera.
  double tempo = 1;        // From 0.05 to 20: scales the pace of the large movements.
};

/// The true poses of a simulated infant, the same for the same options. Results and models that
/// come from them say that they are simulated. Throws InputError for an option out of its range.
[[nodiscard]] KINFANT_API Recording simulate(const SimulateOptions& options = {});

}  // namespace kinfant
