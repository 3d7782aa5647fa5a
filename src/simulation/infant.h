#pragma once

#include <cstdint>

#include "simulation/movement.h"

namespace kinfant::simulation {

/// A body's build, in trunk lengths (mid-shoulder to mid-hip). The defaults are the typical infant.
struct Proportions {
  double shoulder_width = 0.68;
  double hip_width = 0.42;
  double upper_arm = 0.40;
  double forearm = 0.44;
  double thigh = 0.50;
  double shin = 0.55;
  double head_width = 0.60;
  double neck = 0.10;  // From the shoulders to the chin.
  double girth = 1;    // Scales the thickness of the trunk and limbs.
};

/// For a bystander in a scene: a small head and long limbs.
inline constexpr Proportions kAdultProportions = {.shoulder_width = 0.72,
                                                  .hip_width = 0.38,
                                                  .upper_arm = 0.60,
                                                  .forearm = 0.52,
                                                  .thigh = 0.85,
                                                  .shin = 0.85,
                                                  .head_width = 0.33,
                                                  .neck = 0.17,
                                                  .girth = 0.88};

/// A simulated infant. Its members are independent: change one, and the rest holds.
struct Infant {
  std::uint64_t seed = 0;        // Decides posture, habits and the course of the movement.
  std::uint64_t looks_seed = 0;  // Decides skin, hair, clothes and the light on them.
  Proportions proportions;
  MovementStyle style;
};

/// The same seed gives the same body, looks and habits whatever the movement and the effect.
[[nodiscard]] Infant make_infant(std::uint64_t seed, Movement movement = Movement::kFidgetyPresent,
                                 double effect = 1);

/// A post-term age in the movement's period: 10 to 16 weeks for fidgety, 0 to 4 for writhing.
/// Within a period it says nothing of the pattern.
[[nodiscard]] int simulated_age_days(std::uint64_t seed, Movement movement);

}  // namespace kinfant::simulation
