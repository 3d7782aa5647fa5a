#include "report/thinning.h"

#include <gmock/gmock.h>

#include "kinfant/point.h"

namespace kinfant::report {
namespace {

using testing::ElementsAre;
using testing::IsNan;

TEST(Thinning, LeavesAShortSeriesAlone) {
  const ThinnedValues thinned = thin_keeping_peaks(std::vector<double>{1, 2, 3}, 4);
  EXPECT_THAT(thinned.values, ElementsAre(1, 2, 3));
  EXPECT_EQ(thinned.stride, 1);
}

TEST(Thinning, KeepsExtremesInOrderAndGapsAsGaps) {
  const std::vector<double> values = {0, 9, -4, kMissing, kMissing, kMissing, 1, kMissing, 5};
  const ThinnedValues thinned = thin_keeping_peaks(values, 6);
  EXPECT_THAT(thinned.values, ElementsAre(9, -4, IsNan(), IsNan(), 1, 5));
  EXPECT_EQ(thinned.stride, 1.5);
}

TEST(Thinning, ASpikeOfOneFrameInAnHourKeepsItsHeightAndItsPlace) {
  std::vector<double> values(108'001, 0.0);
  values[77'777] = 3;

  const ThinnedValues thinned = thin_keeping_peaks(values, 2000);

  EXPECT_LE(thinned.values.size(), 2000U);
  const auto peak = std::ranges::max_element(thinned.values);
  EXPECT_EQ(*peak, 3);
  EXPECT_NEAR((peak - thinned.values.begin()) * thinned.stride, 77'777, 2 * thinned.stride);
}

TEST(Thinning, KeepsEveryFrameOfTheChosenStretches) {
  const std::vector<double> times_s = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  EXPECT_THAT(thin_frames(times_s, 3, std::vector<Stretch>{{5, 7}}), ElementsAre(0, 4, 5, 6, 8));
  EXPECT_EQ(thin_frames(times_s, 10, {}).size(), 10U);
}

}  // namespace
}  // namespace kinfant::report
