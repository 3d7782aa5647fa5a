#pragma once

#include <functional>
#include <vector>

#include "kinematics/measures.h"

namespace kinfant::kinematics {

/// The standard error that tracking noise adds to a value, beside the scatter between the blocks:
/// noise that is always there shifts every block alike.
using NoiseError = std::function<double(const MeasureSources&, double value)>;

/// Indices into kMovingJoints.
using JointIndices = std::vector<std::size_t>;

/// For the size of a position (`order` 0), velocity or acceleration. Noise adds to it in squares,
/// or hides as much of it. `unit` is what a trunk length comes to in the measure.
[[nodiscard]] NoiseError size_error(JointIndices joints, int order, double unit = 1);

// Units for speeds. A mean has had much of its noise taken out, and a high centile has not.
inline constexpr double kDenoised = 0.8;
inline constexpr double kInTail = 1.6;

/// For any other measure, which is diluted by at most the noise's share of the power.
[[nodiscard]] NoiseError dilution_error(JointIndices joints);

/// A share of the time is uncertain by about a second even if all the blocks agree, as at 0 or 1.
[[nodiscard]] double one_second(const MeasureSources& s);

/// Both of those.
[[nodiscard]] NoiseError share_error(JointIndices joints);

}  // namespace kinfant::kinematics
