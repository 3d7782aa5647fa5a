#pragma once

#include <array>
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

}  // namespace kinfant::simulation
