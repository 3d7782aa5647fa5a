#pragma once

#include <array>

#include "simulation/infant.h"

namespace kinfant::simulation {

/// The angles of an arm or a leg, as indices into `LimbAngles`. Both sides use the same signs.
enum LimbAngle {
  kSpread,  // Of the upper segment, in the mattress's plane: 0 points to the feet, 90 sideways.
  kLift,    // Of the upper segment, above the mattress's plane.
  kTwist,   // Of the plane of bending: 0 is upright; more turns a hand to the head, a foot inward.
  kBend,    // Of the elbow or knee: 0 is straight.
  kTip,     // Of the wrist or ankle: more curls the hand, or pulls the foot to the shin.
  kLimbAngleCount,
};

using LimbAngles = std::array<double, kLimbAngleCount>;

struct LimbLimits {
  LimbAngles low_deg;
  LimbAngles high_deg;
};

inline constexpr LimbLimits kArmLimits = {{12, -12, -70, 5, -25}, {120, 55, 100, 140, 45}};
inline constexpr LimbLimits kLegLimits = {{6, -8, -5, 5, 25}, {92, 70, 35, 138, 95}};

/// What the muscles ask for at one moment. The mattress may yet lift a limb.
struct Posture {
  std::array<LimbAngles, 4> limbs_deg{};  // In the order of `kLimbs`.
  double head_turn_deg = 0;               // Towards the infant's left, like the next five.
  double head_lean_deg = 0;
  double chest_roll_deg = 0;
  double chest_lean_deg = 0;
  double pelvis_roll_deg = 0;
  double pelvis_lean_deg = 0;
  double head_nod_deg = 0;  // Towards the chest.
};

/// A smooth function of time, for any time, that stays within the limits above.
[[nodiscard]] Posture posture_at(const Infant& infant, double time_s);

}  // namespace kinfant::simulation
