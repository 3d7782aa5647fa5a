#pragma once

#include <vector>

#include "cleaning/incident.h"
#include "core/finding.h"

// What the findings say. docs/quality.md lists their codes.

namespace kinfant {

/// A few findings for each fault. One that covers `whole` has no stretch.
[[nodiscard]] std::vector<Finding> describe(const std::vector<Incident>& incidents, Stretch whole);

[[nodiscard]] Finding never_seen();
[[nodiscard]] Finding mostly_out_of_view(JointSet joints, bool measurable);
[[nodiscard]] Finding too_short(double usable_s, double duration_s, double min_usable_s);
[[nodiscard]] Finding low_frame_rate(double rate_hz, bool measurable);
[[nodiscard]] Finding noisy_tracking(double noise_rms, bool measurable);

}  // namespace kinfant
