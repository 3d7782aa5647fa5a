#pragma once

#include <optional>
#include <string>

#include "core/pose_track.h"
#include "kinematics/kinematics.h"
#include "report/analysis_result.h"

namespace kinfant {

/// What the player and the plots show.
struct MeasuredMovement {
  PoseTrack body;  // In the infant's own frame.
  Kinematics kinematics;
};

/// The text of report.html. A recording that is not assessable has no `movement`, and its page
/// gives the findings and advice in place of plots and measures.
[[nodiscard]] std::string recording_report(const AnalysisResult& result,
                                           const std::optional<MeasuredMovement>& movement);

}  // namespace kinfant
