#pragma once

#include <span>
#include <vector>

#include "motion/noise_floor.h"
#include "numeric/filter.h"

namespace kinfant::motion {

/// Infants' movement is measured in full up to this frequency.
inline constexpr double kMaxMovementHz = 6;

/// The filters of movement stop at this multiple of the frequency up to which they pass all.
inline constexpr double kStopToPassRatio = 1.5;

/// The part of the spectrum that is worth keeping: up to where the joint's power sinks to about
/// twice its noise, but at least 1.5 Hz and at most kMaxMovementHz. It is a continuous function of
/// the spectrum.
[[nodiscard]] numeric::LowPass movement_band(const JointSpectrum& spectrum, double step_hz);

/// The root mean square that noise alone gives a joint's position (`order` 0), velocity (1) or
/// acceleration (2) up to `pass_hz`.
[[nodiscard]] double noise_rms(const JointSpectrum& spectrum, double step_hz, int order,
                               double pass_hz);

/// Whether value `k` of the spectrum is higher than noise would make it.
[[nodiscard]] bool above_noise(const JointSpectrum& spectrum, int k);

/// Whether, over the whole recording, the joint moves more than noise would make it seem to.
[[nodiscard]] bool moves(const JointSpectrum& spectrum, double step_hz);

/// A joint's velocity (`order` 1) or acceleration (2) up to kMaxMovementHz. In each second, each
/// octave counts as far as it stands above its noise. Missing in gaps, and for 0.1 s next to them.
[[nodiscard]] std::vector<Point> denoised_derivative(std::span<const Point> path,
                                                     const JointSpectrum& spectrum, double step_hz,
                                                     int order);

/// Per frame, 1 if the joint clearly moves more than its noise, and faster than `min_speed` trunk
/// lengths a second, or else 0. NaN in and next to gaps.
[[nodiscard]] std::vector<double> movement_flags(std::span<const Point> path,
                                                 const JointSpectrum& spectrum, double step_hz,
                                                 double min_speed);

/// Per frame, whether `movement_flags` gives 1.
[[nodiscard]] std::vector<bool> moving_frames(std::span<const Point> path,
                                              const JointSpectrum& spectrum, double step_hz,
                                              double min_speed);

}  // namespace kinfant::motion
