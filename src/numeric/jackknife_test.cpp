#include "numeric/jackknife.h"

#include <gtest/gtest.h>

#include <random>

#include "numeric/statistics.h"
#include "numeric/unbounded.h"

namespace kinfant::numeric {
namespace {

TEST(Jackknife, EachReplicateIsTheStatisticWithoutItsBlock) {
  std::mt19937 generator(1);
  for (const int size : {40, 203, 1000}) {
    std::vector<double> values(size);
    for (double& value : values) {
      value = generator() % 7 == 0 ? kMissing : static_cast<double>(generator() % 50);
    }
    const Blocks blocks(std::vector<bool>(size, true), 5);
    for (int replicate = 0; replicate <= 5; ++replicate) {
      std::vector<double> rest(size);
      for (int i = 0; i < size; ++i) {
        rest[i] = blocks.of({i, i}) + 1 == replicate ? kMissing : values[i];
      }
      EXPECT_NEAR(blocks.mean(values)[replicate], mean(rest), 1e-9);
      EXPECT_NEAR(std::sqrt(blocks.variance(values)[replicate]), standard_deviation(rest), 1e-9);
      for (const double share : {0.0, 0.05, 0.5, 0.95, 1.0}) {
        EXPECT_NEAR(blocks.quantile(values, share)[replicate], quantile(rest, share), 1e-9);
      }
    }
  }
}

TEST(Jackknife, BlocksShareWhatIsPresent) {
  const Blocks blocks({true, true, false, false, false, false, true, true, true, true}, 3);
  EXPECT_EQ(blocks.of({1, 1}), 0);
  EXPECT_EQ(blocks.of({7, 7}), 1);
  EXPECT_EQ(blocks.of({8, 8}), 2);
  EXPECT_TRUE(std::isnan(blocks.mean({})[0]));
  EXPECT_TRUE(std::isnan(blocks.quantile({}, 0.95)[1]));
}

TEST(Jackknife, TheIntervalOfAMeanIsStudentsFromTheBlocksMeans) {
  const std::vector<double> values = {1, 1, 2, 2, 5, 5, 8, 8};
  const Replicates means = Blocks(std::vector<bool>(8, true), 4).mean(values);
  const double reach = 3.1824463 * std::sqrt(30.0 / 3 / 4);

  const Estimate plain = jackknife_estimate(means, 0, -HUGE_VAL, HUGE_VAL);
  EXPECT_NEAR(plain.low, 4 - reach, 1e-6);
  EXPECT_NEAR(plain.high, 4 + reach, 1e-6);
  EXPECT_NEAR(jackknife_estimate(means, 2, -HUGE_VAL, HUGE_VAL).high,
              4 + std::hypot(reach, 2 * kZ95), 1e-6);
  const Estimate positive = jackknife_estimate(means, 0, 0, HUGE_VAL);
  EXPECT_GE(positive.low, 0);
  EXPECT_GT(positive.high, plain.high);
}

TEST(Jackknife, GivesNoIntervalFromTwoBlocks) {
  const std::vector<double> values = {1, 2, 5, 6, kMissing, kMissing, kMissing, kMissing};
  const Estimate estimate =
      jackknife_estimate(Blocks(std::vector<bool>(8, true), 4).mean(values), 0, 0, 10);
  EXPECT_EQ(estimate.value, 3.5);
  EXPECT_TRUE(std::isnan(estimate.low));
}

TEST(Unbounded, IsTheLogitOrTheLogarithmAndHasAnInverse) {
  EXPECT_NEAR((Unbounded{0, 1}(0.75)), std::log(3), 1e-12);
  EXPECT_NEAR((Unbounded{0, HUGE_VAL, 1}(2)), std::log(3), 1e-12);
  for (const Unbounded scale : {Unbounded{}, {0, HUGE_VAL, 0.1}, {-1, 1, 0.1}}) {
    for (const double value : {0.0, 0.3, 1.0}) {
      EXPECT_NEAR(scale.inverse(scale(value)), value, 1e-12);
    }
  }
}

}  // namespace
}  // namespace kinfant::numeric
