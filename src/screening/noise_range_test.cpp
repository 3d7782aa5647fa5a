#include "screening/noise_range.h"

#include <gmock/gmock.h>

#include "kinfant/point.h"
#include "support/errors.h"

namespace kinfant::screening {
namespace {

TEST(NoiseRange, ExcludesWhatLiesWellOutsideOnEitherSide) {
  const NoiseRange range = noise_range(std::array{0.03, kMissing, 0.02}).value();

  EXPECT_TRUE(range.excludes(0.012));
  EXPECT_FALSE(range.excludes(0.017));
  EXPECT_FALSE(range.excludes(0.035));
  EXPECT_TRUE(range.excludes(0.045));
  EXPECT_FALSE(range.excludes(kMissing));
  EXPECT_FALSE((NoiseRange{0.012, 0.013}.excludes(0.014)));
  EXPECT_TRUE((NoiseRange{0.012, 0.013}.excludes(0.015)));
  EXPECT_FALSE((NoiseRange{0.001, 0.002}.excludes(0.005)));
  EXPECT_FALSE(noise_range(std::array{kMissing}));
}

TEST(NoiseRange, MayBeAbsentFromAModelButNotBackwards) {
  NamedArrays arrays;
  EXPECT_FALSE(read_noise_range(arrays));
  add_noise_range({0.02, 0.01}, arrays);
  EXPECT_THAT([&] { return read_noise_range(arrays); }, FailsWith("is no range"));
}

}  // namespace
}  // namespace kinfant::screening
