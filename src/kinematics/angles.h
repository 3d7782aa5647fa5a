#pragma once

#include <vector>

#include "kinematics/joint_signals.h"
#include "kinematics/kinematics.h"

namespace kinfant::kinematics {

/// Per frame, from 0 to 180 degrees as seen in the picture: for each of kLimbs, the angle at its
/// proximal and then at its middle joint. NaN where a bone points too nearly at the camera.
[[nodiscard]] std::vector<Series> joint_angles_deg(const PoseTrack& body,
                                                   const BodySignals& signals);

}  // namespace kinfant::kinematics
