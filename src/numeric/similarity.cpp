#include "numeric/similarity.h"

namespace kinfant::numeric {

Similarity Similarity::inverse() const {
  Similarity result{.x_axis = Point{x_axis.x, -x_axis.y} / dot(x_axis, x_axis)};
  result.shift = -1 * result.apply_linear(shift);
  return result;
}

std::optional<Similarity> fit_similarity(std::span<const Point> from, std::span<const Point> to,
                                         std::span<const double> weights) {
  const auto for_each_pair = [&](const auto& visit) {
    for (std::size_t i = 0; i < from.size(); ++i) {
      const double weight = weights.empty() ? 1 : weights[i];
      if (from[i].present() && to[i].present() && weight > 0) {
        visit(from[i], to[i], weight);
      }
    }
  };

  // Running means are exact where the points coincide, so that no scale comes of rounding.
  Point from_centre{0, 0};
  Point to_centre{0, 0};
  double total = 0;
  for_each_pair([&](Point a, Point b, double weight) {
    total += weight;
    from_centre = from_centre + (weight / total) * (a - from_centre);
    to_centre = to_centre + (weight / total) * (b - to_centre);
  });

  Point products{0, 0};
  double spread = 0;
  for_each_pair([&](Point a, Point b, double weight) {
    a = a - from_centre;
    b = b - to_centre;
    products = products + weight * Point{dot(a, b), cross(a, b)};
    spread += weight * dot(a, a);
  });

  Similarity result{.x_axis = products / spread};
  if (!result.x_axis.present() || result.scale() == 0) {
    return std::nullopt;
  }
  result.shift = to_centre - result.apply_linear(from_centre);
  return result;
}

}  // namespace kinfant::numeric
