#include "methods/method.h"

namespace kinfant::methods {

LimbSet limb_of(Joint joint) {
  LimbSet limbs;
  for (std::size_t i = 0; i < kLimbs.size(); ++i) {
    limbs[i] =
        joint == kLimbs[i].proximal || joint == kLimbs[i].middle || joint == kLimbs[i].distal;
  }
  return limbs;
}

Inputs limb_joints_only(const Settings& /*settings*/, const Inputs& /*offered*/) {
  return {.joints = {kLimbJoints.begin(), kLimbJoints.end()}};
}

}  // namespace kinfant::methods
