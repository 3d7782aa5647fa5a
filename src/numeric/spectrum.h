#pragma once

#include <complex>
#include <span>
#include <vector>

#include "kinfant/point.h"
#include "numeric/matrix.h"
#include "numeric/runs.h"

namespace kinfant::numeric {

/// The discrete Fourier transform of each row, unscaled. By Bluestein's algorithm it takes n log n
/// time for any length n, a prime too.
[[nodiscard]] Matrix<std::complex<double>> fourier_transform(Matrix<std::complex<double>> rows);

/// Windows of `size` that cover each run evenly and overlap by at least half. A shorter run is one
/// window, unless it is shorter than `min_size`.
[[nodiscard]] std::vector<Run> overlapping_windows(std::span<const Run> runs, int size,
                                                   int min_size);

/// Welch's estimate of a path's power per hertz: one-sided, x and y summed, so that its integral is
/// the mean squared distance from the centre.
///
/// Each window loses its mean, gets a Hann taper and counts by its length. Windows hold no missing
/// point and at most `fft_size`. Value k of `fft_size / 2 + 1` is at k / fft_size times the rate.
/// All are NaN if there is no window.
[[nodiscard]] std::vector<double> power_spectrum(std::span<const Point> path,
                                                 std::span<const Run> windows, double rate_hz,
                                                 int fft_size);

/// Per window, the spectral arc length (Balasubramanian et al. 2015) of the Hann-tapered speeds:
/// minus the length of their amplitude spectrum, scaled to start at 1 and to end at 1 where it last
/// falls below 0.05, or at `max_hz`. NaN for a window of zeros.
[[nodiscard]] std::vector<double> spectral_arc_lengths(std::span<const double> speeds,
                                                       std::span<const Run> windows, double rate_hz,
                                                       double max_hz);

}  // namespace kinfant::numeric
