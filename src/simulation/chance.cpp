#include "simulation/chance.h"

#include <cmath>
#include <numbers>

namespace kinfant::simulation {

double Chance::normal() const {
  // Box and Muller's transform.
  const double radius = std::sqrt(-2 * std::log(1 - at(0).uniform()));
  return radius * std::cos(at(1).uniform(0, 2 * std::numbers::pi));
}

double Chance::curve(double x) const {
  // A cubic B-spline through uniform knots, whose variance is 151/315 of theirs.
  static const double reach = std::sqrt(3 * 315.0 / 151);
  // Without a shift of its own, every curve would bend at the same moments.
  const double shifted = x + uniform();
  const auto cell = static_cast<std::int64_t>(std::floor(shifted));
  const auto knot = [&](int offset) { return at(cell + offset).uniform(-reach, reach); };
  const double t = shifted - static_cast<double>(cell);
  const double s = 1 - t;
  return (knot(-1) * s * s * s + knot(0) * (4 + 3 * t * t * (t - 2)) +
          knot(1) * (4 + 3 * s * s * (s - 2)) + knot(2) * t * t * t) /
         6;
}

}  // namespace kinfant::simulation
