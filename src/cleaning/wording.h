#pragma once

#include <functional>
#include <vector>

#include "cleaning/incident.h"
#include "cleaning/loss_cause.h"
#include "kinfant/finding.h"
#include "motion/measurable_joints.h"

// What the findings say. docs/reference/quality.md lists their codes.

namespace kinfant::cleaning {

/// A few findings for each fault. One that covers `whole` has no stretch. `cause_of` is asked
/// about missing joints.
[[nodiscard]] std::vector<Finding> describe(
    const std::vector<Incident>& incidents, Stretch whole,
    const std::function<LossCause(const Incident&)>& cause_of = {});

[[nodiscard]] Finding never_seen();
[[nodiscard]] Finding mostly_out_of_view(JointSet joints, LossCause cause, bool measurable);
[[nodiscard]] Finding not_measured(JointSet joints, motion::Measurability verdict, LossCause cause);
[[nodiscard]] Finding filled_gaps(JointSet joints);
[[nodiscard]] Finding too_short(double usable_s, double duration_s, double min_usable_s);

/// The infant is seen at `rate_hz`, in a recording that has frames at `frames_hz`.
[[nodiscard]] Finding low_frame_rate(double rate_hz, double frames_hz, bool measurable);

[[nodiscard]] Finding noisy_tracking(double noise_rms, bool measurable);

}  // namespace kinfant::cleaning
