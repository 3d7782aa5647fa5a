#pragma once

#include "simulation/infant.h"

namespace kinfant::simulation {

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

}  // namespace kinfant::simulation
