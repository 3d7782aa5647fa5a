#pragma once

#include <span>
#include <vector>

// Tests that use only the order of the values, which must not be NaN. Each gives a two-sided
// p-value.

namespace kinfant::numeric {

/// Ranks from 1. Equal values share the mean of their ranks.
[[nodiscard]] std::vector<double> midranks(std::span<const double> values);

struct KruskalWallis {
  double h = 0;
  double p = 1;
};

/// Corrected for ties, with the chi-squared approximation. There are two or more groups, and none
/// is empty.
[[nodiscard]] KruskalWallis kruskal_wallis(const std::vector<std::vector<double>>& groups);

/// Wilcoxon's rank-sum test of two groups that are not empty. Exact if there are no ties and a
/// group has at most 8 values; otherwise normal, corrected for ties and continuity.
[[nodiscard]] double rank_sum_p(std::span<const double> a, std::span<const double> b);

/// The exact sign test, which is McNemar's if the counts are of discordant pairs.
[[nodiscard]] double sign_test_p(int above, int below);

[[nodiscard]] double normal_p(double z);

}  // namespace kinfant::numeric
