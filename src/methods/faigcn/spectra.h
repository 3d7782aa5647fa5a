#pragma once

#include "methods/neural/pose_runs.h"
#include "numeric/runs.h"

namespace kinfant::methods {

/// The paper's binning constant is for this rate, and counts coefficients of about this window.
inline constexpr int kSpectrumRateHz = 25;
inline constexpr int kSpectrumWindow = 1000;
inline constexpr double kCoefficientHz = 1.0 * kSpectrumRateHz / kSpectrumWindow;

/// In each frame the middle of the neck and the hips goes to the origin and the neck onto +y. The
/// unit is the median distance between those two. A frame that lacks either has no joints.
[[nodiscard]] PoseRun align_trunk(PoseRun run, const JointGraph& graph);

/// Magnitudes as coefficients x joints x (x, y), from `kCoefficientHz` on in steps of that. A
/// cosine of amplitude 1 in a full window gives 0.5, and noise gives the same level at any length.
/// NaN for a joint that is never seen.
///
/// It is the mean over overlapping windows, each counting by how much of the joint it has, or else
/// of the whole. Gaps keep their place in time, and are treated by `fade_gaps`.
[[nodiscard]] std::vector<float> joint_spectra(const PoseRun& run, int coefficient_count,
                                               bool whole);

/// Equation 2: consecutive bins that cover the coefficients. A constant of 1 gives each its own.
[[nodiscard]] std::vector<numeric::Run> frequency_bins(int coefficient_count, double constant);

/// `joint_spectra` with the mean of each bin in place of its coefficients.
[[nodiscard]] std::vector<float> bin_spectra(std::span<const float> spectra,
                                             std::span<const numeric::Run> bins);

}  // namespace kinfant::methods
