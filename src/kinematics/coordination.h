#pragma once

#include <vector>

#include "kinematics/joint_signals.h"
#include "kinfant/finding.h"
#include "motion/measurable_joints.h"

// Whole limbs, and how they work together. A limb is an index into kLimbs.

namespace kinfant::kinematics {

/// Per frame, the mean speed of the limb's two moving joints. NaN unless both are seen.
[[nodiscard]] std::vector<double> limb_speed(const BodySignals& body, std::size_t limb);

/// `seen`, or `across_gaps` if that is more: a joint went at least straight across its gaps, which
/// tells where they hid its fastest moments.
[[nodiscard]] numeric::Replicates at_least(numeric::Replicates seen,
                                           numeric::Replicates across_gaps);

/// The mean of `limb_speed`, or more if the ways across its gaps show that it must be.
[[nodiscard]] numeric::Replicates mean_limb_speed(const BodySignals& body, std::size_t limb);

/// Per frame, 1 if either of the limb's moving joints moves, or else 0. NaN unless both are seen.
[[nodiscard]] std::vector<double> limb_moving(const BodySignals& body, std::size_t limb);

/// The share of the time in which any joint moves. NaN if joints that may have moved in their gaps
/// leave it in doubt.
[[nodiscard]] numeric::Replicates moving_share(
    const BodySignals& body, const motion::PerMovingJoint<motion::Measurability>& verdicts);

/// (left - right) / (left + right) of the limbs' mean speeds, for signals of a
/// `measurable_track`. NaN if neither limb moves.
[[nodiscard]] numeric::Replicates speed_asymmetry(const BodySignals& body, std::size_t left,
                                                  std::size_t right);

/// The correlation of the velocities of the limbs' distal joints, mirrored if they are on opposite
/// sides. NaN unless both move.
[[nodiscard]] numeric::Replicates synchrony(const BodySignals& body, std::size_t a, std::size_t b);

/// Up to three stretches without gaps or overlap in which the limbs move fastest, the fastest
/// first. Each lasts ten seconds, or a third of the measured time if that is less.
[[nodiscard]] std::vector<Stretch> most_active(const BodySignals& body,
                                               std::span<const double> times_s);

}  // namespace kinfant::kinematics
