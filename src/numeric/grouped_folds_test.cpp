#include "numeric/grouped_folds.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

namespace kinfant::numeric {
namespace {

TEST(GroupedFolds, NeverPartsAGroupNorLeavesAFoldEmpty) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<int> labels(1 + random() % 60);
    std::vector<int> groups(labels.size());
    std::ranges::generate(labels, [&] { return random() % 3; });
    std::ranges::generate(groups, [&] { return 7 * (random() % 20); });

    const std::vector<int> folds = grouped_folds(labels, groups, 5, trial);

    std::map<int, int> fold_of_group;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      ASSERT_EQ(fold_of_group.emplace(groups[i], folds[i]).first->second, folds[i]);
    }
    const std::set<int> used(folds.begin(), folds.end());
    ASSERT_EQ(used.size(), std::min<std::size_t>(5, fold_of_group.size()));
    ASSERT_EQ(*used.rbegin() + 1, used.size());
  }
}

TEST(GroupedFolds, SpreadsARareClassAndTheTotalsEvenly) {
  std::vector<int> labels;
  std::vector<int> groups;
  for (int i = 0; i < 377; ++i) {
    labels.push_back(i < 41 ? 1 : 0);
    groups.push_back(i);
  }

  const std::vector<int> folds = grouped_folds(labels, groups, 6, 3);

  for (int fold = 0; fold < 6; ++fold) {
    EXPECT_NEAR(std::count(folds.begin(), folds.begin() + 41, fold), 41.0 / 6, 0.99);
    EXPECT_EQ(std::count(folds.begin() + 41, folds.end(), fold), 336 / 6);
  }
  EXPECT_NE(grouped_folds(labels, groups, 6, 4), folds);

  std::ranges::reverse(labels);
  std::ranges::reverse(groups);
  std::vector<int> reversed = grouped_folds(labels, groups, 6, 3);
  std::ranges::reverse(reversed);
  EXPECT_EQ(reversed, folds);
}

}  // namespace
}  // namespace kinfant::numeric
