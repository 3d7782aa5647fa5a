#pragma once

#include <string>

#include "kinfant/simulate.h"
#include "simulation/camera.h"
#include "simulation/infant.h"

namespace kinfant::simulation {

/// What `simulate` films.
struct Take {
  Infant infant;
  Camera camera;
  int frames = 0;
  std::uint64_t seed = 0;  // Of what differs between an infant's visits.
};

inline constexpr int kMaxVisits = 20;

/// Throws InputError for an option out of its range.
void validate_simulation(const SimulateOptions& options);

[[nodiscard]] Take take_of(const SimulateOptions& options);

/// Such as "simulated-1-001". With the seed in the name, two cohorts never seem to share an infant.
[[nodiscard]] std::string simulated_name(const SimulateOptions& options);

}  // namespace kinfant::simulation
