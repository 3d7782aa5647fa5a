#include "numeric/rank_tests.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace kinfant::numeric {
namespace {

TEST(RankTests, EqualValuesShareTheirRanks) {
  EXPECT_THAT(midranks(std::vector{5.0, 1.0, 5.0, 2.0}), testing::ElementsAre(3.5, 1, 3.5, 2));
}

TEST(RankTests, AgreeWithSciPyOnRandomGroups) {
  struct Case {
    unsigned seed;
    std::vector<int> sizes;
    double levels;  // Few levels make ties.
    // From SciPy 1.17's kruskal, and its mannwhitneyu of the first group with each other one.
    double h, p, first_pair_p, second_pair_p;
  };
  for (const Case& c :
       std::vector<Case>{{1, {4, 8, 5}, 1e6, 5.620588235, 0.060187288, 0.367676768, 0.063492063},
                         {2, {8, 40, 12}, 1e6, 6.795983607, 0.033440357, 0.060971399, 0.031420179},
                         {3, {6, 7, 5}, 5, 4.963392857, 0.083601282, 0.710917113, 0.061044690},
                         {4, {30, 25, 40}, 20, 18.878982353, 0.000079521, 0.172832288, 0.000033953},
                         {5, {9, 9, 9}, 1e6, 4.490299824, 0.105911662, 0.077388611, 0.077388611}}) {
    SCOPED_TRACE(c.seed);
    std::minstd_rand random(c.seed);
    std::vector<std::vector<double>> groups(3);
    for (int g = 0; g < 3; ++g) {
      for (int i = 0; i < c.sizes[g]; ++i) {
        groups[g].push_back(std::floor((random() / 2147483647.0 + 0.15 * g) * c.levels));
      }
    }
    EXPECT_NEAR(kruskal_wallis(groups).h, c.h, 1e-8);
    EXPECT_NEAR(kruskal_wallis(groups).p, c.p, 1e-8);
    EXPECT_NEAR(rank_sum_p(groups[0], groups[1]), c.first_pair_p, 1e-8);
    EXPECT_NEAR(rank_sum_p(groups[2], groups[0]), c.second_pair_p, 1e-8);
  }
}

TEST(RankTests, FindNothingAmongEqualValues) {
  const std::vector<double> same = {1, 1, 1};
  EXPECT_EQ(kruskal_wallis({same, same}).p, 1);
  EXPECT_EQ(rank_sum_p(same, same), 1);
}

TEST(RankTests, TheSignTestIsBinomial) {
  EXPECT_NEAR(sign_test_p(2, 9), 2.0 * (1 + 11 + 55) / 2048, 1e-12);
  EXPECT_NEAR(sign_test_p(5, 0), 2.0 / 32, 1e-12);
  EXPECT_EQ(sign_test_p(0, 0), 1);
}

}  // namespace
}  // namespace kinfant::numeric
