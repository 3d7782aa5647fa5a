#include "tracking/pose.h"

#include <algorithm>

namespace kinfant::tracking {

bool on_limb(Joint joint) {
  return std::ranges::any_of(
      kLimbs, [joint](const Limb& limb) { return joint == limb.middle || joint == limb.distal; });
}

Pose swap_sides(const Pose& pose) {
  Pose swapped;
  for (int joint = 0; joint < kJointCount; ++joint) {
    swapped[joint] = pose[opposite(static_cast<Joint>(joint))];
  }
  return swapped;
}

}  // namespace kinfant::tracking
