#include <gmock/gmock.h>

#include <algorithm>

#include "cleaning/assess.h"
#include "support/puppet.h"

namespace kinfant::cleaning {
namespace {

/// 40 s of a puppet whose movement, during `changed`, has a share of its pace and of its size.
Assessment assessed_with(Stretch changed, double pace, double size) {
  const Motion motion = [=, lively = wriggling()](Joint joint, double time_s) {
    const double into_s = std::clamp(time_s - changed.start_s, 0.0, changed.duration_s());
    const double depth = std::clamp(2 * std::min(into_s, changed.duration_s() - into_s), 0.0, 1.0);
    return (1 + depth * (size - 1)) * lively(joint, time_s + into_s * (pace - 1));
  };
  return assess_track(with_noise(puppet(motion, 40), 0.002), {});
}

TEST(SlowedMovement, AMiddleAtAQuarterOrAnEighthOfThePaceIsNamedAndKept) {
  for (const double pace : {0.25, 0.125}) {
    const Assessment result = assessed_with({5.25, 34.25}, pace, 1);
    ASSERT_EQ(result.findings.size(), 1) << pace;
    EXPECT_EQ(result.findings[0].code, "may_be_slow_motion");
    EXPECT_THAT(result.findings[0].message, testing::HasSubstr("From 5 s to 34 s"));
    EXPECT_NEAR(result.usable_s, 40, 0.1);
  }
}

TEST(SlowedMovement, AnInfantWhoIsSlowTiresRestsOrMovesLessIsNone) {
  EXPECT_TRUE(assessed_with({0, 40}, 0.125, 1).findings.empty());
  EXPECT_TRUE(assessed_with({5, 40}, 0.125, 1).findings.empty());
  EXPECT_TRUE(assessed_with({5, 34}, 0, 1).findings.empty());
  EXPECT_TRUE(assessed_with({5, 34}, 1, 0.15).findings.empty());
}

}  // namespace
}  // namespace kinfant::cleaning
