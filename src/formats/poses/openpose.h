#pragma once

#include <nlohmann/json_fwd.hpp>

#include "formats/poses/detections.h"

namespace kinfant::formats {

/// Adds OpenPose's list of `people` in one frame. AlphaPose can write the same list.
void add_openpose_people(Detections& detections, int frame, const nlohmann::json& people);

}  // namespace kinfant::formats
