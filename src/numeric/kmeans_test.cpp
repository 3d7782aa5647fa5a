#include "numeric/kmeans.h"

#include <gtest/gtest.h>

namespace kinfant::numeric {
namespace {

const std::vector<Point> kCentres = {{0, 0}, {20, 0}, {5, 30}};

/// Around each centre, twelve points on a circle of radius 1 and twelve at its middle.
std::vector<Point> three_clouds() {
  std::vector<Point> points;
  for (const Point centre : kCentres) {
    for (int i = 0; i < 12; ++i) {
      points.insert(points.end(), {centre, centre + rotate({1, 0}, to_radians(30 * i))});
    }
  }
  return points;
}

TEST(Kmeans, FindsTheCentresOfSeparateClouds) {
  const PointClusters clusters = kmeans(three_clouds(), 3, 10, 1);
  for (const Point centre : kCentres) {
    EXPECT_NEAR(distance(clusters.centres[clusters.nearest(centre)], centre), 0, 1e-4);
  }
  EXPECT_NEAR(clusters.residual, 36, 1e-3);
}

TEST(Kmeans, MakesNoMoreClustersThanThereArePoints) {
  EXPECT_EQ(kmeans(std::span(kCentres).first(1), 4, 10, 1).centres.size(), 1);
  EXPECT_EQ(kmeans(kCentres, 4, 10, 1).centres.size(), 3);
}

TEST(Kmeans, BicFollowsThePapersFormula) {
  EXPECT_NEAR(clustering_bic(100, 50, 4), -14.052676, 1e-6);
}

TEST(Kmeans, BicCountsTheClouds) {
  EXPECT_EQ(kmeans_by_bic(three_clouds(), 5, 10, 1).centres.size(), 3);
}

}  // namespace
}  // namespace kinfant::numeric
