#pragma once

#include <array>
#include <span>
#include <vector>

#include "kinfant/model_card.h"
#include "norms/age_curve.h"
#include "numeric/unbounded.h"

namespace kinfant::norms {

/// A distribution of any skew, as its smoothed quantiles at the z-scores -2, -1.5 and so on to 2.
/// They rise strictly, and are continued in a straight line.
struct ResidualShape {
  std::array<double, 9> quantiles{};

  [[nodiscard]] double z_of(double residual) const;
  [[nodiscard]] double residual_at(double z) const;
};

/// Weights count infants, and there are several.
[[nodiscard]] ResidualShape fit_shape(std::span<const AgedValue> residuals);

/// One measure's distribution by age: on an unbounded scale, a centre and a spread that change
/// smoothly, and one shape.
struct CentileChart {
  numeric::Unbounded scale;
  AgeCurve centre;
  AgeCurve below;  // The spread on each side, so that the skew can change with age. Positive.
  AgeCurve above;
  ResidualShape shape;
  std::vector<AgeRange> covered;  // The ages that have enough infants near them, in order.

  [[nodiscard]] bool covers(int age_days) const;
  [[nodiscard]] double z_of(double value, double age_days) const;
  [[nodiscard]] double value_at(double z, double age_days) const;
};

/// An age is covered if this many infants are within that time of it, and it lies between two
/// visits that are no further apart.
inline constexpr int kLeastInfantsNear = 8;
inline constexpr int kNearAgeDays = 21;

/// `values` lie from `least` to `most`, and mostly differ. Their weights are ignored: each infant
/// counts once, however many visits it has.
[[nodiscard]] CentileChart fit_chart(std::vector<AgedValue> values, double least, double most);

/// The values with weights that add up to 1 for each infant.
[[nodiscard]] std::vector<AgedValue> one_weight_an_infant(std::vector<AgedValue> values);

/// From 0 to 100.
[[nodiscard]] double centile_of_z(double z);
[[nodiscard]] double z_of_centile(double centile);

}  // namespace kinfant::norms
