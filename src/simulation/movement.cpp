#include "simulation/movement.h"

#include <algorithm>
#include <cmath>

namespace kinfant::simulation {
namespace {

constexpr std::array<MovementStyle, kMovementNames.size()> kStyles = {{
    {.fidget_deg = 2.6},
    {},
    {.tempo = 0.7, .extent = 1.2, .kicks = 0.7, .fluency = 0.8},
    {.tempo = 0.7, .extent = 0.75, .kicks = 0.3, .fluency = 0.8, .monotony = 0.8},
    {.tempo = 0.7, .extent = 0.95, .kicks = 0.2, .fluency = 0.1, .cramp = 0.8},
}};

}  // namespace

MovementStyle movement_style(Movement movement, double effect) {
  const MovementStyle plain;
  const MovementStyle& full = kStyles[static_cast<int>(movement)];
  const auto share = [effect](double from, double to) {
    return std::clamp(std::lerp(from, to, effect), 0.0, 1.0);
  };
  return {.fidget_deg = effect * full.fidget_deg,
          .tempo = std::pow(full.tempo, effect),
          .extent = std::pow(full.extent, effect),
          .kicks = std::pow(full.kicks, effect),
          .fluency = share(plain.fluency, full.fluency),
          .monotony = share(plain.monotony, full.monotony),
          .cramp = share(plain.cramp, full.cramp)};
}

}  // namespace kinfant::simulation
