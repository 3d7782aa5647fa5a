#include "norms/age_curve.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <map>

#include "numeric/square.h"

namespace kinfant::norms {
namespace {

constexpr int kKnots = AgeCurve::kKnots;
constexpr int kCurveFolds = 5;

/// The knot before an age, and how far the age lies towards the next.
std::pair<int, double> between_knots(const AgeCurve& curve, double age_days) {
  const double span_days = std::max(curve.oldest_days - curve.youngest_days, 1);
  const double place =
      (kKnots - 1) * std::clamp((age_days - curve.youngest_days) / span_days, 0.0, 1.0);
  const int knot = std::min(static_cast<int>(place), kKnots - 2);
  return {knot, place - knot};
}

struct NormalEquations {
  Eigen::MatrixXd left = Eigen::MatrixXd::Zero(kKnots, kKnots);
  Eigen::VectorXd right = Eigen::VectorXd::Zero(kKnots);

  void add(const AgeCurve& curve, const AgedValue& value) {
    const auto [knot, share] = between_knots(curve, value.age_days);
    const Eigen::Vector2d basis(1 - share, share);
    left.block<2, 2>(knot, knot) += value.weight * basis * basis.transpose();
    right.segment<2>(knot) += value.weight * value.value * basis;
  }

  [[nodiscard]] AgeCurve solve(AgeCurve curve, const Eigen::MatrixXd& penalty) const {
    Eigen::VectorXd::Map(curve.values.data(), kKnots) = (left + penalty).ldlt().solve(right);
    return curve;
  }
};

/// From the stiffest to the most supple, for weights that add up to `weight`.
std::vector<Eigen::MatrixXd> penalties_for(double weight) {
  const auto differences = [](const Eigen::MatrixXd& rows) -> Eigen::MatrixXd {
    return rows.bottomRows(rows.rows() - 1) - rows.topRows(rows.rows() - 1);
  };
  const Eigen::MatrixXd slopes = differences(Eigen::MatrixXd::Identity(kKnots, kKnots));
  const Eigen::MatrixXd bends = differences(slopes);
  const Eigen::MatrixXd level = weight * slopes.transpose() * slopes;
  const Eigen::MatrixXd straight = weight * bends.transpose() * bends;
  constexpr double kRigid = 1e4;
  constexpr double kSlight = 1e-4;  // Settles the slope where all have one age.
  std::vector<Eigen::MatrixXd> penalties = {kRigid * level};
  for (const double stiffness : {kRigid, 10.0, 2.0, 0.4, 0.08, 0.016}) {
    penalties.emplace_back(stiffness * straight + kSlight * level);
  }
  return penalties;
}

}  // namespace

double AgeCurve::at(double age_days) const {
  const auto [knot, share] = between_knots(*this, age_days);
  return std::lerp(values[knot], values[knot + 1], share);
}

FittedAgeCurve fit_age_curve(std::span<const AgedValue> values) {
  const auto [youngest, oldest] = std::ranges::minmax(values, {}, &AgedValue::age_days);
  const AgeCurve blank{youngest.age_days, oldest.age_days};
  std::map<int, int> fold_of;
  std::vector<int> folds;
  NormalEquations all;
  std::array<NormalEquations, kCurveFolds> parts;
  for (const AgedValue& value : values) {
    folds.push_back(fold_of.try_emplace(value.infant, fold_of.size() % kCurveFolds).first->second);
    all.add(blank, value);
    parts[folds.back()].add(blank, value);
  }

  // A more supple curve must gain what one more parameter would by Akaike's criterion.
  const double least_gain = 1 + 2.0 / static_cast<double>(fold_of.size());
  FittedAgeCurve best;
  double best_error = HUGE_VAL;
  for (const Eigen::MatrixXd& penalty : penalties_for(all.left.sum())) {
    std::array<AgeCurve, kCurveFolds> without;
    std::ranges::transform(parts, without.begin(), [&](const NormalEquations& part) {
      return NormalEquations{all.left - part.left, all.right - part.right}.solve(blank, penalty);
    });
    std::vector<double> held_out(values.size());
    double error = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      held_out[i] = without[folds[i]].at(values[i].age_days);
      error += values[i].weight * numeric::square(values[i].value - held_out[i]);
    }
    if (error * least_gain < best_error) {
      best_error = error;
      best = {all.solve(blank, penalty), std::move(held_out)};
    }
  }
  return best;
}

}  // namespace kinfant::norms
