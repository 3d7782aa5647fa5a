#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/pose_track.h"
#include "kinematics/kinematics.h"
#include "report/analysis_result.h"

namespace kinfant {

/// What the report's scripts draw, in the shape that scripts/data.js describes. Its size is
/// bounded however long the recording is.
[[nodiscard]] nlohmann::json chart_data(const AnalysisResult& result, const PoseTrack& body,
                                        const Kinematics& kinematics);

}  // namespace kinfant
