#include "methods/method.h"

namespace kinfant {

Inputs limb_joints_only(const Settings& /*settings*/, const Inputs& /*offered*/) {
  return {.joints = {kLimbJoints.begin(), kLimbJoints.end()}};
}

}  // namespace kinfant
