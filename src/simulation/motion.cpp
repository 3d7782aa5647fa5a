#include "simulation/motion.h"

#include <cmath>
#include <numbers>

#include "simulation/chance.h"
#include "simulation/easing.h"

// Each angle follows a "drive": an unbounded number that tanh squeezes between the joint's limits.
// A drive is the sum of a resting posture, large movements, kicks and fidgets. Pauses come from
// clocks that slow down and stop, so every part stays a pure function of time.

namespace kinfant::simulation {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// How the angles change together when a limb is drawn in. A kick is the reverse.
constexpr LimbAngles kArmFlexion = {-0.6, 0.5, 0.2, 1, 0.6};
constexpr LimbAngles kLegFlexion = {0.7, 0.8, 0.1, 1, 0.6};

// The drives of the typical resting posture: elbows bent, legs like a frog's.
constexpr LimbAngles kArmRest = {-0.35, -0.5, 0.1, -0.05, 0};
constexpr LimbAngles kLegRest = {0.3, 0, 0, 0.4, 0};

/// Splits time into cells of length 1, each with random numbers of its own.
struct Cell {
  Cell(Chance source, double x)
      : start(std::floor(x)), phase(x - start), chance(source.at(std::llround(start))) {}

  double start;
  double phase;
  Chance chance;
};

/// The integral of ease(0, width, x).
double eased_ramp(double x, double width) {
  const double t = std::clamp(x / width, 0.0, 1.0);
  return width * t * t * t * (1 - t / 2) + std::max(x - width, 0.0);
}

/// A clock that keeps time on average, but stops for one rest in each bout.
double bout_clock_s(Chance self, double time_s) {
  constexpr double kSlowing = 0.05;  // Of a bout, spent on coming to rest and again on starting.
  const double bout_s = self.of("bout length").uniform(11, 17);
  const double offset = self.of("bout offset").uniform();
  const Cell bout(self.of("bouts"), time_s / bout_s + offset);
  const double rest = self.of("restfulness").uniform(0.12, 0.24) * bout.chance.uniform(0.6, 1.4);
  const double since_rest = bout.phase - bout.chance.at(0).uniform(0, 1 - rest - kSlowing);
  const double rested = eased_ramp(since_rest, kSlowing) - eased_ramp(since_rest - rest, kSlowing);
  return bout_s * (bout.start + (bout.phase - rested) / (1 - rest));
}

/// A clock that covers each unit of `x` in one stroke of random length, and waits in between.
double stroke_clock(Chance chance, double x, double fluency) {
  const double uneven = x + 0.2 * chance.of("unevenness").curve(x / 2);
  const Cell stroke(chance, uneven + chance.uniform());
  const double length = stroke.chance.uniform(0.35, 1);
  const double start = stroke.chance.at(0).uniform(0, 1 - length);
  const double t = std::clamp((stroke.phase - start) / length, 0.0, 1.0);
  const double minimum_jerk = t * t * t * (10 - 15 * t + 6 * t * t);
  return stroke.start + std::lerp(minimum_jerk, stroke.phase, fluency);
}

/// From 0 to about 1 and back, once per kick. Kicks come in runs.
double kick(Chance chance, double clock_s, double readiness) {
  constexpr double kSlotS = 1.3;
  const Cell slot(chance, clock_s / kSlotS + chance.uniform());
  const double mood = 1 + 0.7 * chance.of("runs").curve(slot.start / 3);
  if (slot.chance.uniform() > readiness * mood) {
    return 0;
  }
  const double length = slot.chance.at(0).uniform(0.6, 1);
  const double t = (slot.phase - slot.chance.at(1).uniform(0, 1 - length)) / length;
  return slot.chance.at(2).uniform(0.5, 1.2) * ease(0.0, 0.4, t) * ease(1.0, 0.4, t);
}

/// Noise of variance 1, with nearly all of its power between 1 and 6 Hz.
double fidget(Chance chance, double time_s, double pace) {
  const auto band = [&](int index, double centre_hz, double width_hz) {
    const Chance part = chance.at(index);
    const double angle = kTurn * centre_hz * pace * time_s;
    return part.at(0).curve(width_hz * time_s) * std::cos(angle) +
           part.at(1).curve(width_hz * time_s) * std::sin(angle);
  };
  return std::sqrt(0.75) * band(0, 2.2, 2.4) + std::sqrt(0.25) * band(1, 4.0, 3.2);
}

/// What the whole body shares at one moment.
struct Moment {
  Chance self;
  MovementStyle style;
  double time_s;
  double clock_s;    // Stops during rests, and runs at the infant's and the pattern's tempo.
  double stiffness;  // The cramp: about -1 when relaxed and 1 when drawn in.

  /// The large movement of one angle, from its free course and its two stereotyped ones.
  [[nodiscard]] double blend(double free, double repeated, double cramped) const {
    const double own = std::lerp(free, repeated, style.monotony);
    return style.extent * std::lerp(own, cramped, style.cramp);
  }

  [[nodiscard]] double fidget_deg(Chance chance) const {
    const double waxing = 1 + 0.4 * std::tanh(self.of("waxing").curve(time_s / 4));
    return style.fidget_deg * waxing * self.of("fidget size").uniform(0.8, 1.2) *
           fidget(chance.of("fidget"), time_s, self.of("fidget pace").uniform(0.88, 1.12));
  }
};

LimbAngles limb_angles(const Moment& now, int limb) {
  const bool arm = limb < 2;
  const LimbLimits& limits = arm ? kArmLimits : kLegLimits;
  const LimbAngles& flexion = arm ? kArmFlexion : kLegFlexion;
  const Chance pair = now.self.of(arm ? "arms" : "legs");
  const Chance own = pair.at(limb);

  const double vigour = (arm ? 0.68 : 0.8) * now.self.of("vigour").uniform(0.75, 1.25) *
                        pair.of("vigour").uniform(0.8, 1.2) * own.of("vigour").uniform(0.8, 1.2);
  const double strokes = stroke_clock(
      own.of("strokes"), now.clock_s * own.of("pace").uniform(0.85, 1.15), now.style.fluency);
  const double drawn_in = own.of("flexion").curve(strokes / 1.2);
  const double cycle = kTurn * strokes / 1.8 + 0.4 * own.of("drift").curve(strokes / 4);
  const double readiness = pair.of("kicking").uniform(0.04, arm ? 0.14 : 0.28);
  const double kicked = 1.6 * now.style.kicks * kick(own.of("kicks"), now.clock_s, readiness);

  LimbAngles angles_deg{};
  for (int angle = 0; angle < kLimbAngleCount; ++angle) {
    const Chance chance = own.at(angle);
    const double rest = (arm ? kArmRest : kLegRest)[angle] +
                        pair.of("rest").at(angle).uniform(-0.55, 0.55) +
                        chance.of("rest").uniform(-0.35, 0.35);
    const double free = 0.5 * flexion[angle] * drawn_in + 0.6 * chance.curve(strokes / 1.3) +
                        0.55 * chance.of("slow").curve(strokes / 5);
    const double repeated = flexion[angle] * std::sin(cycle + chance.of("lag").uniform(-0.3, 0.3));
    const double large = now.blend(free, repeated, 1.3 * flexion[angle] * now.stiffness);
    const double half_range_deg = (limits.high_deg[angle] - limits.low_deg[angle]) / 2;
    const double drive =
        rest + vigour * large - flexion[angle] * kicked + now.fidget_deg(chance) / half_range_deg;
    angles_deg[angle] = limits.low_deg[angle] + half_range_deg * (1 + std::tanh(drive));
  }
  return angles_deg;
}

/// An angle of the head or trunk, within `limit_deg` of straight.
double axial_angle_deg(const Moment& now, std::string_view name, double limit_deg,
                       double strokes_per_turn) {
  const Chance chance = now.self.of(name);
  const double strokes = stroke_clock(chance.of("strokes"), now.clock_s, now.style.fluency);
  const double large =
      now.blend(chance.curve(strokes / strokes_per_turn),
                0.6 * std::sin(2 * strokes / strokes_per_turn), 0.5 * now.stiffness);
  // A fidget moves each of these by a like share of its range, as it does a limb's angles.
  constexpr double kLimbHalfRangeDeg = 60;
  return limit_deg * std::tanh(chance.of("rest").uniform(-0.5, 0.5) + 0.45 * large +
                               now.fidget_deg(chance) / kLimbHalfRangeDeg);
}

}  // namespace

Posture posture_at(const Infant& infant, double time_s) {
  time_s += infant.start_s;
  const Chance self = Chance(infant.seed).of("motion");
  const double clock_s =
      bout_clock_s(self, time_s) * infant.style.tempo * self.of("tempo").uniform(0.95, 1.5);
  const double cramp_phase = kTurn * clock_s / 3.4 + 1.2 * self.of("cramps").curve(clock_s / 2);
  const Moment now = {.self = self,
                      .style = infant.style,
                      .time_s = time_s,
                      .clock_s = clock_s,
                      .stiffness = std::tanh(3 * std::sin(cramp_phase))};
  return {.limbs_deg = {limb_angles(now, 0), limb_angles(now, 1), limb_angles(now, 2),
                        limb_angles(now, 3)},
          .head_turn_deg = axial_angle_deg(now, "head turn", 50, 4),
          .head_lean_deg = axial_angle_deg(now, "head lean", 14, 4),
          .chest_roll_deg = axial_angle_deg(now, "chest roll", 12, 1.5),
          .chest_lean_deg = axial_angle_deg(now, "chest lean", 10, 1.2),
          .pelvis_roll_deg = axial_angle_deg(now, "pelvis roll", 18, 1.2),
          .pelvis_lean_deg = axial_angle_deg(now, "pelvis lean", 18, 1.2),
          .head_nod_deg = axial_angle_deg(now, "head nod", 12, 3)};
}

}  // namespace kinfant::simulation
