#include "numeric/path_statistics.h"

#include <gtest/gtest.h>

#include <vector>

namespace kinfant::numeric {
namespace {

TEST(PathStatistics, SkipMissingPoints) {
  const std::vector<Point> path = {{1, 1}, {}, {7, 9}, {100, kMissing}};
  EXPECT_DOUBLE_EQ(centre_of(path).x, 4);
  EXPECT_DOUBLE_EQ(centre_of(path).y, 5);
  EXPECT_DOUBLE_EQ(spread_of(path), std::sqrt(18 + 32));
}

TEST(PathStatistics, AreMissingWithTooFewPoints) {
  EXPECT_FALSE(centre_of(std::vector<Point>(2)).present());
  EXPECT_TRUE(std::isnan(spread_of(std::vector<Point>{{1, 1}, {}})));
}

}  // namespace
}  // namespace kinfant::numeric
