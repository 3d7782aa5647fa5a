#pragma once

#include <optional>
#include <span>
#include <vector>

#include "kinfant/point.h"

namespace kinfant::numeric {

/// Keeps all up to `pass_hz` and nothing from `stop_hz` on, with half a cosine between.
struct LowPass {
  double pass_hz = 0;
  double stop_hz = 0;

  [[nodiscard]] double gain(double frequency_hz) const;
};

/// An evenly sampled path, filtered without delay. No value depends on one beyond a gap.
/// `band.stop_hz` must be below half the rate.
[[nodiscard]] std::vector<Point> low_pass(std::span<const Point> path, double rate_hz,
                                          LowPass band);

/// Half a period of `pass_hz`, in samples: nearer to a gap or an end, a derivative is a guess.
[[nodiscard]] int derivative_margin(double rate_hz, LowPass band);

/// The first or second derivative of `low_pass`, true to 1% in the pass band. It is missing within
/// `margin` samples of a gap or an end: at least 1, and by default `derivative_margin`.
[[nodiscard]] std::vector<Point> differentiate(std::span<const Point> path, double rate_hz,
                                               LowPass band, int order,
                                               std::optional<int> margin = {});

/// Samples `first`, `first + factor` and so on of a path without gaps, free of aliasing up to 0.42
/// times the new rate.
[[nodiscard]] std::vector<Point> decimate(std::span<const Point> path, int first, int factor);

/// The mean of the present values up to `reach` places away. Missing values stay missing.
[[nodiscard]] std::vector<double> moving_mean(std::span<const double> values, int reach);

/// The median of the present values up to about `reach_s` away; NaN if there is none. It is worked
/// out afresh every quarter of the reach, so that the cost does not grow with the sampling rate.
[[nodiscard]] std::vector<double> moving_median(std::span<const double> times_s,
                                                std::span<const double> values, double reach_s);

}  // namespace kinfant::numeric
