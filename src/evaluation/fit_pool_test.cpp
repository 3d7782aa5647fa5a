#include "evaluation/fit_pool.h"

#include <gmock/gmock.h>

namespace kinfant::evaluation {
namespace {

TEST(MapFits, TheFitsThatAreLeftOverShareAllTheThreads) {
  const auto threads_of = [](int count, int at_once, int threads) {
    return map_fits(count, at_once, "", {.threads = threads},
                    [](int i, const methods::FitOptions& own) { return 10 * i + own.threads; });
  };
  EXPECT_THAT(threads_of(5, 2, 2), testing::ElementsAre(1, 11, 21, 31, 42));
  EXPECT_THAT(threads_of(6, 4, 8), testing::ElementsAre(2, 12, 22, 32, 44, 54));
  EXPECT_THAT(threads_of(4, 2, 2), testing::ElementsAre(1, 11, 21, 31));
}

}  // namespace
}  // namespace kinfant::evaluation
