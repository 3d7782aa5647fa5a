#pragma once

#include <array>
#include <span>
#include <vector>

namespace kinfant::norms {

/// One recording's value of a measure.
struct AgedValue {
  int age_days = 0;
  double value = 0;
  int infant = 0;  // Counted from 0.
  double weight = 1;
};

/// Straight between knots that are evenly spread from the youngest age to the oldest.
struct AgeCurve {
  static constexpr int kKnots = 17;

  int youngest_days = 0;
  int oldest_days = 0;
  std::array<double, kKnots> values{};

  /// Level beyond its ends.
  [[nodiscard]] double at(double age_days) const;
};

struct FittedAgeCurve {
  AgeCurve curve;
  std::vector<double> held_out;  // For each value, the curve of a fit without its infant.
};

/// A penalised spline (Eilers and Marx 1996) by weighted least squares. Cross-validation by infant
/// chooses how stiff it is, from level through straight to freely bent. There are several infants.
[[nodiscard]] FittedAgeCurve fit_age_curve(std::span<const AgedValue> values);

}  // namespace kinfant::norms
