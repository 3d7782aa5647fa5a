#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kinfant/point.h"

namespace kinfant::numeric {

struct PointClusters {
  std::vector<Point> centres;
  double residual = 0;  // The summed squared distances to the clusters' centres.

  /// The place in `centres` of the one that is nearest.
  [[nodiscard]] int nearest(Point point) const;
};

/// The best of `starts` runs of k-means, into `count` clusters or as many as there are points.
[[nodiscard]] PointClusters kmeans(std::span<const Point> points, int count, int starts,
                                   std::uint64_t seed);

/// The Bayesian information criterion of `cluster_count` clusters in the plane, with three
/// parameters each: n ln(R / n) + 3 S ln n.
[[nodiscard]] double clustering_bic(int point_count, double residual, int cluster_count);

/// Of the clusterings into 1 to `max_count`, the one with the lowest criterion.
[[nodiscard]] PointClusters kmeans_by_bic(std::span<const Point> points, int max_count, int starts,
                                          std::uint64_t seed);

}  // namespace kinfant::numeric
