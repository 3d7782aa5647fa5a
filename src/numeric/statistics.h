#pragma once

#include <span>

// Summaries of a sample. Each skips the values that are not finite, and gives NaN if too few
// are left.

namespace kinfant::numeric {

[[nodiscard]] int count_present(std::span<const double> values);

[[nodiscard]] double mean(std::span<const double> values);

[[nodiscard]] double root_mean_square(std::span<const double> values);

/// With n - 1 in the denominator, so it needs two values.
[[nodiscard]] double standard_deviation(std::span<const double> values);

/// For `share` from 0 to 1, interpolating between order statistics as NumPy and R do by default.
[[nodiscard]] double quantile(std::span<const double> values, double share);

[[nodiscard]] double median(std::span<const double> values);

/// Pearson's, over the places where both are present. NaN if either is constant there.
[[nodiscard]] double correlation(std::span<const double> a, std::span<const double> b);

}  // namespace kinfant::numeric
