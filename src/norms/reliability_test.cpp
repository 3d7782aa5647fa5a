#include "norms/reliability.h"

#include <gmock/gmock.h>

#include "kinfant/kinematics.h"

namespace kinfant::norms {
namespace {

using testing::HasSubstr;

TEST(Reliability, GivesTheFiguresOfTheirDefinitionsOrSaysWhyNot) {
  std::vector<MeasuredPair> pairs(40);
  for (int i = 0; i < std::ssize(pairs); ++i) {
    const double own = i % 2 == 0 ? 2 : -2;
    const double error = i % 4 < 2 ? 1 : -1;
    pairs[i] = {
        .measures = {{{own + error, 7, own, i < 5 ? own : kMissing}, {own - error, 7, own, 1}}},
        .usable_s = 30};
    for (std::vector<double>& measures : pairs[i].measures) {
      measures.resize(measure_catalogue().size(), kMissing);
    }
  }
  const std::vector<MeasureReliability> found = reliability_of(pairs);

  // Every pair differs by 2, and the mean squares are 320/39 and 80/39.
  EXPECT_NEAR(found[0].sem.value, std::sqrt(2), 1e-12);
  EXPECT_NEAR(found[0].mdc, 1.96 * 2, 1e-3);
  EXPECT_NEAR(found[0].difference.high, 1.96 * 2 * std::sqrt(40.0 / 39), 1e-3);
  EXPECT_NEAR(found[0].icc.value, 240.0 / 396, 1e-12);
  // By Spearman and Brown, that many halves of a minute have an ICC of 0.75.
  const double times = found[0].minutes.value / 0.5;
  EXPECT_NEAR(times * 240 / (396 + (times - 1) * 240), 0.75, 1e-12);
  EXPECT_THAT(found[1].why_none, HasSubstr("same value in every recording"));
  EXPECT_THAT(found[2].why_none, HasSubstr("copies"));
  EXPECT_THAT(found[3].why_none, HasSubstr("5 infants"));
  for (int measure = 1; measure <= 3; ++measure) {
    EXPECT_TRUE(std::isnan(found[measure].icc.value) && std::isnan(found[measure].mdc));
  }
}

}  // namespace
}  // namespace kinfant::norms
