#include "numeric/random_walk.h"

#include <gtest/gtest.h>

namespace kinfant {
namespace {

TEST(RandomWalk, SolvesTheNormalEquations) {
  // Minimising x0^2 + (x1 - x0 - 1)^2 + (x2 - x1 - 1)^2 + (x2 - 6)^2 spreads the surplus of 4
  // evenly. The inverse of the normal matrix has 3/4, 1 and 3/4 on its diagonal.
  const std::vector<WalkSample> samples = {
      {.fix = {0, 0}}, {.step = {1, 0}}, {.step = {1, 0}, .fix = {6, 0}}};
  const std::vector<WalkEstimate> path = smooth_random_walk(samples);
  const std::array positions = {1.0, 3.0, 5.0};
  const std::array variances = {0.75, 1.0, 0.75};
  for (int i = 0; i < 3; ++i) {
    EXPECT_NEAR(path[i].position.x, positions[i], 1e-12);
    EXPECT_NEAR(path[i].variance, variances[i], 1e-12);
  }
}

TEST(RandomWalk, StepsBackFromTheFirstFix) {
  const std::vector<WalkSample> samples = {{}, {.step = {0, 2}, .step_variance = 3, .fix = {5, 5}}};
  const WalkEstimate first = smooth_random_walk(samples).front();
  EXPECT_EQ(first.position.y, 3);
  EXPECT_EQ(first.variance, 4);
}

TEST(RandomWalk, KnowsNothingWithoutAFix) {
  EXPECT_FALSE(smooth_random_walk(std::vector<WalkSample>(3)).front().position.present());
}

}  // namespace
}  // namespace kinfant
