#include "simulation/body.h"

#include <cmath>

#include "kinfant/point.h"
#include "simulation/easing.h"
#include "simulation/motion.h"

namespace kinfant::simulation {
namespace {

// Heights above the mattress at a girth of 1.
constexpr double kChestHeight = 0.46;
constexpr double kRestingLimbHeight = 0.10;

/// The rotation that carries axis `from` towards axis `to`.
cv::Matx33d turn(int from, int to, double angle_deg) {
  cv::Matx33d rotation = cv::Matx33d::eye();
  rotation(from, from) = rotation(to, to) = std::cos(to_radians(angle_deg));
  rotation(to, from) = std::sin(to_radians(angle_deg));
  rotation(from, to) = -rotation(to, from);
  return rotation;
}

constexpr int kX = 0;
constexpr int kY = 1;
constexpr int kZ = 2;

/// Never less than either, and without the kink that would be a jolt.
double soft_max_deg(double a, double b) {
  constexpr double kSoftnessDeg = 6;
  return (a + b + std::hypot(a - b, kSoftnessDeg)) / 2;
}

struct LimbBuild {
  cv::Vec3d root;
  double side;  // 1 on the left and -1 on the right.
  bool arm;
  double upper;
  double lower;
};

LimbSegments bend_limb(const LimbBuild& build, const LimbAngles& deg) {
  // A knee bends downwards, and more inwards the more the hip is spread, as a frog's does.
  const double twist_deg = build.arm ? deg[kTwist] : 180 + deg[kTwist] + 0.7 * deg[kSpread];
  const cv::Matx33d upper = cv::Matx33d::diag({build.side, 1, 1}) * turn(kY, kX, deg[kSpread]) *
                            turn(kY, kZ, deg[kLift]) * turn(kZ, kX, twist_deg);
  const cv::Matx33d lower = upper * turn(kY, kZ, deg[kBend]);
  const cv::Matx33d tip = lower * turn(kY, kZ, build.arm ? deg[kTip] : -deg[kTip]);
  const cv::Vec3d middle = build.root + upper * cv::Vec3d(0, build.upper, 0);
  return {
      {build.root, upper}, {middle, lower}, {middle + lower * cv::Vec3d(0, build.lower, 0), tip}};
}

/// The least lift that holds the wrist or ankle at `height`, or as near to it as it comes.
double lift_to_reach_deg(const LimbBuild& build, LimbAngles deg, double height) {
  deg[kLift] = 0;
  const cv::Vec3d reach = bend_limb(build, deg).tip.origin - build.root;
  const double spread = to_radians(deg[kSpread]);
  const double outwards = build.side * reach[kX] * std::sin(spread) + reach[kY] * std::cos(spread);
  const double sine = (height - build.root[kZ]) / std::hypot(outwards, reach[kZ]);
  // Steeper than this, asin would turn a small movement into a jump.
  constexpr double kMaxSine = 0.85;
  return to_degrees(std::asin(std::clamp(sine, -kMaxSine, kMaxSine)) -
                    std::atan2(reach[kZ], outwards));
}

/// What lies under a limb lifts it at the shoulder or hip, which leaves the bend as it is.
LimbSegments rest_limb(const LimbBuild& build, LimbAngles deg, double girth) {
  double floor = kRestingLimbHeight * girth;
  if (build.arm) {
    const double from_midline = build.side * bend_limb(build, deg).tip.origin[kX];
    floor += kChestHeight * girth * ease(0.6, 0.2, from_midline);
  }
  const double middle_deg =
      to_degrees(std::asin((kRestingLimbHeight * girth - build.root[kZ]) / build.upper));
  const double needed_deg = soft_max_deg(middle_deg, lift_to_reach_deg(build, deg, floor));
  deg[kLift] = soft_max_deg(deg[kLift], needed_deg);
  return bend_limb(build, deg);
}

cv::Vec3d on_right(const cv::Vec3d& left) { return {-left[kX], left[kY], left[kZ]}; }

}  // namespace

cv::Vec3d Body::position(Joint joint) const {
  for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
    if (joint == kLimbs[limb].proximal) {
      return limbs[limb].upper.origin;
    }
    if (joint == kLimbs[limb].middle) {
      return limbs[limb].lower.origin;
    }
    if (joint == kLimbs[limb].distal) {
      return limbs[limb].tip.origin;
    }
  }
  switch (joint) {
    case Joint::kNose:
      return head.place(kNoseOnHead);
    case Joint::kLeftEye:
      return head.place(kEyeOnHead);
    case Joint::kRightEye:
      return head.place(on_right(kEyeOnHead));
    case Joint::kLeftEar:
      return head.place(kEarOnHead);
    case Joint::kRightEar:
      return head.place(on_right(kEarOnHead));
    case Joint::kNeck:
      return chest.place({0, -0.1, 0});
    default:
      return head.origin;
  }
}

Body body_at(const Infant& infant, double time_s) {
  const Proportions& size = infant.proportions;
  const Posture posture = posture_at(infant, time_s);

  // The trunk swings about its middle, where its weight lies.
  const cv::Matx33d spine = turn(kX, kY, posture.chest_lean_deg);
  const cv::Vec3d shoulders =
      cv::Vec3d(0, 0, kSpineHeight * size.girth) - spine * cv::Vec3d(0, 0.5, 0);
  Body body;
  body.chest = {shoulders, spine * turn(kZ, kX, posture.chest_roll_deg)};
  body.pelvis = {
      shoulders + spine * cv::Vec3d(0, 1, 0),
      spine * turn(kY, kX, posture.pelvis_lean_deg) * turn(kZ, kX, posture.pelvis_roll_deg)};

  const cv::Matx33d lean = turn(kX, kY, posture.head_lean_deg);
  const cv::Vec3d to_head(0, -size.neck - 0.55 * size.head_width, 0);
  body.head = {shoulders + lean * to_head, size.head_width * lean *
                                               turn(kZ, kX, posture.head_turn_deg) *
                                               turn(kZ, kY, posture.head_nod_deg)};
  body.head.origin[kZ] = 0.53 * size.head_width;

  for (int limb = 0; limb < 4; ++limb) {
    const bool arm = limb < 2;
    const double side = limb % 2 == 0 ? 1 : -1;
    const cv::Vec3d root = arm ? body.chest.place({side * size.shoulder_width / 2, 0, 0})
                               : body.pelvis.place({side * size.hip_width / 2, 0, 0});
    const LimbBuild build = {.root = root,
                             .side = side,
                             .arm = arm,
                             .upper = arm ? size.upper_arm : size.thigh,
                             .lower = arm ? size.forearm : size.shin};
    body.limbs[limb] = rest_limb(build, posture.limbs_deg[limb], size.girth);
  }
  return body;
}

}  // namespace kinfant::simulation
