#include "numeric/structured_svm.h"

#include <gmock/gmock.h>

#include <limits>

namespace kinfant::numeric {
namespace {

using testing::FloatNear;
using testing::Pointwise;

constexpr float kFree = -std::numeric_limits<float>::infinity();
constexpr SvmSolveOptions kExactly = {.max_gap = 1e-6};

SvmConstraint constraint(const std::vector<float>& vector, int group, double cost) {
  SvmConstraint made{.group = group, .cost = cost};
  made.add(0, vector, 1);
  return made;
}

void expect_optimum(StructuredSvm& svm, const std::vector<float>& weights, double objective) {
  const SvmObjectives reached = svm.solve(kExactly);
  EXPECT_THAT(svm.weights(), Pointwise(FloatNear(1e-3), weights));
  EXPECT_NEAR(reached.primal, objective, 1e-4);
  EXPECT_NEAR(reached.dual, objective, 1e-4);
}

// Steps in one dual at a time would stick at (0.5, 0).
TEST(StructuredSvm, SplitsTheCostOfASharedSlack) {
  StructuredSvm svm({kFree, kFree}, 1);
  svm.add(constraint({1, 0}, 0, 0.5));
  svm.add(constraint({0, 1}, 0, 0.5));
  expect_optimum(svm, {0.25, 0.25}, 0.4375);
}

TEST(StructuredSvm, PaysForSeparateSlacksSeparately) {
  StructuredSvm svm({kFree, kFree}, 1);
  svm.add(constraint({1, 0}, 0, 0.5));
  svm.add(constraint({0, 1}, 1, 0.5));
  expect_optimum(svm, {0.5, 0.5}, 0.75);
}

// The nearest point to the origin with 2a + b >= 1 and a + 2b >= 1 is (1/3, 1/3).
TEST(StructuredSvm, GoesOnToTheWidestMarginWhenConstraintsAreAdded) {
  StructuredSvm svm({kFree, kFree}, 1);
  svm.add(constraint({2, 1}, 0, 100));
  expect_optimum(svm, {0.4, 0.2}, 0.1);
  svm.add(constraint({1, 2}, 1, 100));
  svm.add(constraint({4, 4}, 2, 100));
  expect_optimum(svm, {1.0F / 3, 1.0F / 3}, 1.0 / 9);

  const std::size_t bytes = svm.bytes();
  svm.forget_idle(1);
  EXPECT_EQ(3 * svm.bytes(), 2 * bytes);
  expect_optimum(svm, {1.0F / 3, 1.0F / 3}, 1.0 / 9);
}

// With b - a >= 1 alone the optimum is (-0.5, 0.5).
TEST(StructuredSvm, KeepsAWeightAboveItsFloor) {
  StructuredSvm svm({0.25, kFree}, 1);
  svm.add(constraint({-1, 1}, 0, 100));
  expect_optimum(svm, {0.25, 1.25}, 0.8125);
}

// One constraint x gives x / |x|^2. The run is longer than any processor's vectors, and odd.
TEST(StructuredSvm, PlacesLongRunsAtTheirOffsets) {
  constexpr int kOffset = 3;
  constexpr int kLength = 37;
  StructuredSvm svm(std::vector(kOffset + kLength + 2, kFree), 1);
  SvmConstraint long_one;
  long_one.add(kOffset, std::vector(kLength, 0.25F), 2);
  svm.add(long_one);
  std::vector expected(kOffset + kLength + 2, 0.0F);
  std::fill_n(&expected[kOffset], kLength, 2.0F / kLength);
  expect_optimum(svm, expected, 2.0 / kLength);

  long_one.add(kOffset + kLength, std::vector(3, 1.0F), 1);
  EXPECT_THROW(svm.add(long_one), std::invalid_argument);
}

}  // namespace
}  // namespace kinfant::numeric
