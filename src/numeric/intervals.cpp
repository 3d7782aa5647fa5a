#include "numeric/intervals.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "numeric/statistics.h"

namespace kinfant::numeric {
namespace {

constexpr double kTail = 0.025;

Estimate holding(double value, double low, double high) {
  return {value, std::min(low, value), std::max(high, value)};
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

}  // namespace

Estimate exact_share(int hits, int trials) {
  if (trials == 0) {
    return {};
  }
  const double yes = hits;
  const double no = trials - hits;
  return {.value = yes / trials,
          .low = hits == 0 ? 0 : boost::math::ibeta_inv(yes, no + 1, kTail),
          .high = hits == trials ? 1 : boost::math::ibeta_inv(yes + 1, no, 1 - kTail)};
}

Estimate predictive_value(int right, int wrong, int missed, int rightly_other) {
  if (right + wrong == 0) {
    return {};
  }
  const double padding = std::min({right, wrong, missed, rightly_other}) == 0 ? 0.5 : 0;
  const double a = right + padding;
  const double b = wrong + padding;
  const double c = missed + padding;
  const double d = rightly_other + padding;
  const double logit = std::log(a / b);
  const double margin = kZ95 * std::sqrt(c / (a * (a + c)) + d / (b * (b + d)));
  return holding(static_cast<double>(right) / (right + wrong), logistic(logit - margin),
                 logistic(logit + margin));
}

Estimate from_draws(double value, std::span<const double> draws) {
  if (std::isnan(value)) {
    return {};
  }
  return holding(value, quantile(draws, kTail), quantile(draws, 1 - kTail));
}

Estimate estimate_difference(const Estimate& a, const Estimate& b, double correlation) {
  const double value = a.value - b.value;
  if (std::isnan(value)) {
    return {};
  }
  const double r = std::isnan(correlation) ? 0 : correlation;
  const auto reach = [r](double x, double y) {
    return std::sqrt(std::max(0.0, x * x + y * y - 2 * r * x * y));
  };
  return {.value = value,
          .low = value - reach(a.value - a.low, b.high - b.value),
          .high = value + reach(a.high - a.value, b.value - b.low)};
}

}  // namespace kinfant::numeric
