#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "kinfant/simulate.h"

namespace kinfant::simulation {

/// The names in sheets and on the command line, in the order of `Movement`.
inline constexpr std::array<std::string_view, 5> kMovementNames = {
    "fidgety-present", "fidgety-absent", "normal-writhing", "poor-repertoire",
    "cramped-synchronised"};

[[nodiscard]] constexpr std::string_view movement_name(Movement movement) {
  return kMovementNames[static_cast<int>(movement)];
}

inline constexpr double kMaxEffect = 2;

/// All that a pattern changes. The defaults are what every pattern becomes at effect 0.
struct MovementStyle {
  double fidget_deg = 0;  // RMS of the small, quick movement of each joint angle.
  double tempo = 1;       // Scales the pace of the large movements,
  double extent = 1;      // their size,
  double kicks = 1;       // and the size of kicks.
  double fluency = 0.15;  // 0 moves and holds in turn; 1 flows without a pause.
  double monotony = 0;    // The share of a limb's movement that repeats one stroke.
  double cramp = 0;       // The share in which all limbs stiffen and relax together.
};

/// `effect`, from 0 to `kMaxEffect`, scales how far the pattern departs from the defaults.
[[nodiscard]] MovementStyle movement_style(Movement movement, double effect);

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

/// A simulated infant. Its members are independent: change one, and the rest holds.
struct Infant {
  std::uint64_t seed = 0;        // Decides posture, habits and the course of the movement.
  std::uint64_t looks_seed = 0;  // Decides skin, hair, clothes and the light on them.
  Proportions proportions;
  MovementStyle style;
  double start_s = 0;  // Where in the course of its movement a recording starts.
};

/// The same seed gives the same body, looks and habits whatever the movement and the effect.
[[nodiscard]] Infant make_infant(std::uint64_t seed, Movement movement = Movement::kFidgetyPresent,
                                 double effect = 1);

/// A post-term age in the movement's period: 10 to 16 weeks for fidgety, 0 to 4 for writhing.
/// Within a period it says nothing of the pattern.
[[nodiscard]] int simulated_age_days(std::uint64_t seed, Movement movement);

}  // namespace kinfant::simulation
