#pragma once

#include "kinematics/joint_signals.h"

// How a joint's movement is spread over frequencies. Each is NaN unless the joint moves.

namespace kinfant::kinematics {

/// The highest peak of the velocity's spectrum in the band of movement that stands above the noise.
/// NaN unless it is distinct from what chance makes of a flat spectrum, and from every other peak.
[[nodiscard]] numeric::Replicates peak_frequency_hz(const JointSignals& joint,
                                                    const BodySignals& body);

/// The frequency that halves the power of the velocity, less that of the noise. NaN if it falls
/// in a wide valley of the spectrum.
[[nodiscard]] numeric::Replicates median_frequency_hz(const JointSignals& joint,
                                                      const BodySignals& body);

/// The top of `motion::movement_band`. A joint need not move to have one.
[[nodiscard]] numeric::Replicates bandwidth_hz(const JointSignals& joint, const BodySignals& body);

/// The mean spectral arc length of the speed, over two-second windows spent mostly moving.
[[nodiscard]] numeric::Replicates smoothness(const JointSignals& joint, const BodySignals& body);

}  // namespace kinfant::kinematics
