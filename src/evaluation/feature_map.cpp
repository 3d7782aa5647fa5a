#include "evaluation/feature_map.h"

#include <algorithm>

#include "numeric/principal_plane.h"

namespace kinfant::evaluation {

FeatureMap map_features(std::vector<EmbeddedInfant> infants) {
  std::ranges::stable_sort(infants, {}, &EmbeddedInfant::held_out);
  const int training =
      static_cast<int>(std::ranges::count(infants, false, &EmbeddedInfant::held_out));
  numeric::Matrix<double> rows{.columns = static_cast<int>(infants.front().embedding.size())};
  for (const EmbeddedInfant& infant : infants) {
    rows.append(infant.embedding);
  }
  const numeric::PlaneProjection plane =
      numeric::project_on_principal_plane(std::move(rows), training);

  Point lean{0, 0};
  for (int i = 0; i < training; ++i) {
    lean.x += infants[i].label * plane.points[i].x;
    lean.y += infants[i].label * plane.points[i].y;
  }
  FeatureMap map{.variance_shares = plane.variance_shares};
  for (std::size_t i = 0; i < infants.size(); ++i) {
    const Point at = plane.points[i];
    map.infants.push_back({std::move(infants[i].infant), infants[i].label, infants[i].held_out,
                           lean.x < 0 ? -at.x : at.x, lean.y < 0 ? -at.y : at.y});
  }
  return map;
}

}  // namespace kinfant::evaluation
