#include "simulation/infant.h"

#include <algorithm>
#include <cmath>

#include "simulation/chance.h"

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

Infant make_infant(std::uint64_t seed, Movement movement, double effect) {
  const Chance build = Chance(seed).of("build");
  const auto within = [&](std::string_view name, double share) {
    return build.of(name).uniform(1 - share, 1 + share);
  };
  const Proportions typical;
  const double limbs = within("limbs", 0.06);
  return {.seed = seed,
          .looks_seed = seed,
          .proportions = {.shoulder_width = typical.shoulder_width * within("shoulders", 0.08),
                          .hip_width = typical.hip_width * within("hips", 0.08),
                          .upper_arm = typical.upper_arm * limbs * within("upper arm", 0.05),
                          .forearm = typical.forearm * limbs * within("forearm", 0.05),
                          .thigh = typical.thigh * limbs * within("thigh", 0.05),
                          .shin = typical.shin * limbs * within("shin", 0.05),
                          .head_width = typical.head_width * within("head", 0.07),
                          .neck = typical.neck * within("neck", 0.2),
                          .girth = within("girth", 0.1)},
          .style = movement_style(movement, effect)};
}

int simulated_age_days(std::uint64_t seed, Movement movement) {
  constexpr int kWeek = 7;
  const Chance age = Chance(seed).of("age");
  const bool fidgety =
      movement == Movement::kFidgetyPresent || movement == Movement::kFidgetyAbsent;
  return fidgety ? 10 * kWeek + age.below(7 * kWeek) : age.below(5 * kWeek);
}

}  // namespace kinfant::simulation
