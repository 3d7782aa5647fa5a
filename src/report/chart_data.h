#pragma once

#include <nlohmann/json_fwd.hpp>

#include "kinematics/kinematics.h"
#include "kinfant/analyze.h"
#include "kinfant/pose_track.h"

namespace kinfant::report {

/// What the report's scripts draw, in the shape that scripts/data.js describes. Its size is
/// bounded however long the recording is.
[[nodiscard]] nlohmann::json chart_data(const AnalysisResult& result, const PoseTrack& body,
                                        const Kinematics& kinematics);

}  // namespace kinfant::report
