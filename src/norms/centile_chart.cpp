#include "norms/centile_chart.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <map>
#include <set>

#include "kinfant/point.h"
#include "numeric/runs.h"
#include "numeric/square.h"

namespace kinfant::norms {
namespace {

constexpr double kLowestZ = -2;
constexpr double kZStep = 0.5;

template <typename Get>
double weighted_mean(std::span<const AgedValue> values, const Get& get) {
  double sum = 0;
  double weight = 0;
  for (const AgedValue& value : values) {
    sum += value.weight * get(value.value);
    weight += value.weight;
  }
  return sum / weight;
}

std::vector<AgeRange> covered_ages(std::vector<AgedValue> values) {
  std::ranges::sort(values, {}, &AgedValue::age_days);
  const int youngest = values.front().age_days;
  std::map<int, int> visits_near;  // By infant.
  auto first = values.begin();
  auto end = values.begin();
  const auto has_enough = [&](int day) {
    for (; end != values.end() && end->age_days <= youngest + day + kNearAgeDays; ++end) {
      ++visits_near[end->infant];
    }
    for (; first != end && first->age_days < youngest + day - kNearAgeDays; ++first) {
      if (--visits_near[first->infant] == 0) {
        visits_near.erase(first->infant);
      }
    }
    const auto next = std::ranges::lower_bound(values, youngest + day, {}, &AgedValue::age_days);
    return std::ssize(visits_near) >= kLeastInfantsNear &&
           (next->age_days == youngest + day ||
            next->age_days - (next - 1)->age_days <= kNearAgeDays);
  };
  std::vector<AgeRange> ranges;
  for (const numeric::Run run :
       numeric::runs_where(values.back().age_days - youngest + 1, has_enough)) {
    ranges.push_back({youngest + run.begin, youngest + run.end - 1});
  }
  return ranges;
}

std::vector<AgedValue> residuals_of(std::vector<AgedValue> values,
                                    std::span<const double> centres) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i].value -= centres[i];
  }
  return values;
}

/// Of the residuals' sizes. It is nowhere much narrower than on average, as it could be by chance
/// where there are few infants.
FittedAgeCurve fit_spread(std::vector<AgedValue> residuals) {
  constexpr double kLeastShare = 0.3;
  for (AgedValue& residual : residuals) {
    residual.value = std::abs(residual.value);
  }
  const double least = kLeastShare * weighted_mean(residuals, std::identity());
  FittedAgeCurve spread = fit_age_curve(residuals);
  for (const std::span<double> part : {std::span<double>(spread.curve.values), {spread.held_out}}) {
    std::ranges::replace_if(part, [least](double value) { return value < least; }, least);
  }
  return spread;
}

/// Fits the spread of the residuals on one side of the centre, and adds them to `scaled` in its
/// units. A side with too few infants for a curve of its own takes that of both.
AgeCurve fit_side(const std::vector<AgedValue>& residuals, bool above,
                  std::vector<AgedValue>& scaled) {
  constexpr std::size_t kLeastInfants = 8;
  const auto on_side = [above](const AgedValue& residual) {
    return (residual.value >= 0) == above;
  };
  std::vector<AgedValue> own;
  std::ranges::copy_if(residuals, std::back_inserter(own), on_side);
  std::set<int> infants;
  std::ranges::transform(own, std::inserter(infants, infants.end()), &AgedValue::infant);
  const std::vector<AgedValue>& fitted = infants.size() >= kLeastInfants ? own : residuals;
  const FittedAgeCurve spread = fit_spread(fitted);
  for (std::size_t i = 0; i < fitted.size(); ++i) {
    if (on_side(fitted[i])) {
      scaled.emplace_back(fitted[i]).value /= spread.held_out[i];
    }
  }
  // On the knots of the whole chart, since one side's ages need not reach its ends.
  const auto [youngest, oldest] = std::ranges::minmax(residuals, {}, &AgedValue::age_days);
  AgeCurve curve{youngest.age_days, oldest.age_days};
  for (int knot = 0; knot < AgeCurve::kKnots; ++knot) {
    curve.values[knot] = spread.curve.at(
        std::lerp(youngest.age_days, oldest.age_days, knot / (AgeCurve::kKnots - 1.0)));
  }
  return curve;
}

}  // namespace

double centile_of_z(double z) { return 100 * boost::math::cdf(boost::math::normal(), z); }

double z_of_centile(double centile) {
  return boost::math::quantile(boost::math::normal(), centile / 100);
}

double ResidualShape::z_of(double residual) const {
  const auto above = std::upper_bound(quantiles.begin() + 1, quantiles.end() - 1, residual);
  const double share = (residual - *(above - 1)) / (*above - *(above - 1));
  return kLowestZ + kZStep * (static_cast<double>(above - 1 - quantiles.begin()) + share);
}

double ResidualShape::residual_at(double z) const {
  const double place = (z - kLowestZ) / kZStep;
  const int below = std::clamp(static_cast<int>(place), 0, static_cast<int>(quantiles.size()) - 2);
  return std::lerp(quantiles[below], quantiles[below + 1], place - below);
}

// A local linear fit to the normal Q-Q plot. Every quantile is a blend of many infants' values.
ResidualShape fit_shape(std::span<const AgedValue> residuals) {
  constexpr double kBandwidth = 0.45;
  constexpr double kLeastStep = 0.02;  // Of the mean absolute deviation.
  std::vector<AgedValue> sorted(residuals.begin(), residuals.end());
  std::ranges::sort(sorted, {}, &AgedValue::value);
  double infants = 0;
  for (const AgedValue& residual : sorted) {
    infants += residual.weight;
  }
  std::vector<double> zs;
  for (double below = 0; const AgedValue& residual : sorted) {
    // Of n values, a new one falls below the i-th with the chance i / (n + 1).
    zs.push_back(z_of_centile(100 * (below + residual.weight / 2 + 0.5) / (infants + 1)));
    below += residual.weight;
  }
  const double mean = weighted_mean(sorted, std::identity());
  const double least_step = std::max(
      kLeastStep * weighted_mean(sorted, [mean](double value) { return std::abs(value - mean); }),
      1e-9);
  ResidualShape shape;
  double previous = -HUGE_VAL;
  for (int knot = 0; double& quantile : shape.quantiles) {
    const double z = kLowestZ + kZStep * knot++;
    std::array<double, 3> moments{};
    Point sums{0, 0};  // Of the values, and of their products with the distance.
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      const double off = zs[i] - z;
      const double weight = sorted[i].weight * std::exp(-numeric::square(off / kBandwidth) / 2);
      moments = {moments[0] + weight, moments[1] + weight * off, moments[2] + weight * off * off};
      sums = sums + weight * sorted[i].value * Point{1, off};
    }
    const double fitted = (moments[2] * sums.x - moments[1] * sums.y) /
                          (moments[0] * moments[2] - numeric::square(moments[1]));
    previous = quantile = std::max(fitted, previous + least_step);
  }
  return shape;
}

bool CentileChart::covers(int age_days) const {
  return std::ranges::any_of(covered, [age_days](AgeRange range) {
    return range.youngest_days <= age_days && age_days <= range.oldest_days;
  });
}

double CentileChart::z_of(double value, double age_days) const {
  const double residual = scale(value) - centre.at(age_days);
  return shape.z_of(residual / (residual >= 0 ? above : below).at(age_days));
}

double CentileChart::value_at(double z, double age_days) const {
  const double residual = shape.residual_at(z);
  return scale.inverse(centre.at(age_days) +
                       residual * (residual >= 0 ? above : below).at(age_days));
}

std::vector<AgedValue> one_weight_an_infant(std::vector<AgedValue> values) {
  std::map<int, int> visits;
  for (const AgedValue& value : values) {
    ++visits[value.infant];
  }
  for (AgedValue& value : values) {
    value.weight = 1.0 / visits[value.infant];
  }
  return values;
}

// The spread and the shape come from held-out residuals, so that they include the error of the
// curves, as a new infant's residual does.
CentileChart fit_chart(std::vector<AgedValue> values, double least, double most) {
  constexpr double kMarginShare = 0.05;  // Of the mean distance from the nearer bound.
  values = one_weight_an_infant(std::move(values));
  CentileChart chart{.scale = {least, most}, .covered = covered_ages(values)};
  if (std::isfinite(least)) {
    chart.scale.margin = kMarginShare * weighted_mean(values, [=](double value) {
                           return std::min(value - least, most - value);
                         });
  }
  for (AgedValue& value : values) {
    value.value = chart.scale(value.value);
  }
  const FittedAgeCurve first_spread =
      fit_spread(residuals_of(values, fit_age_curve(values).held_out));
  std::vector<AgedValue> by_precision = values;
  for (AgedValue& value : by_precision) {
    value.weight /= numeric::square(first_spread.curve.at(value.age_days));
  }
  const FittedAgeCurve centre = fit_age_curve(by_precision);
  const std::vector<AgedValue> residuals = residuals_of(values, centre.held_out);
  std::vector<AgedValue> scaled;
  chart.centre = centre.curve;
  chart.below = fit_side(residuals, /*above=*/false, scaled);
  chart.above = fit_side(residuals, /*above=*/true, scaled);
  chart.shape = fit_shape(scaled);
  return chart;
}

}  // namespace kinfant::norms
