#pragma once

#include <limits>
#include <span>

// Two-sided 95% confidence intervals.

namespace kinfant::numeric {

/// The normal quantile that leaves 2.5% above it.
inline constexpr double kZ95 = 1.959963984540054;

/// A figure and its interval, which holds it. All three are NaN where the figure is undefined.
struct Estimate {
  double value = std::numeric_limits<double>::quiet_NaN();
  double low = std::numeric_limits<double>::quiet_NaN();
  double high = std::numeric_limits<double>::quiet_NaN();
};

/// The share of `hits` in `trials`, with Clopper and Pearson's exact interval.
[[nodiscard]] Estimate exact_share(int hits, int trials);

/// `right` / (`right` + `wrong`) among those given one answer by a test, with the logit interval of
/// Mercaldo et al. (2007) at the sample's prevalence. For the PPV the arguments are TP, FP, FN, TN;
/// for the NPV they are TN, FN, FP, TP. If a cell is 0, the interval comes from each cell plus 0.5.
[[nodiscard]] Estimate predictive_value(int right, int wrong, int missed, int rightly_other);

/// `value` with the central 95% of simulated `draws` of it.
[[nodiscard]] Estimate from_draws(double value, std::span<const double> draws);

/// `a` minus `b`, by recovering the variances from the ends of their intervals (Zou and Donner,
/// 2008). `correlation` is that of the two estimates; NaN is taken as 0.
[[nodiscard]] Estimate estimate_difference(const Estimate& a, const Estimate& b,
                                           double correlation);

}  // namespace kinfant::numeric
