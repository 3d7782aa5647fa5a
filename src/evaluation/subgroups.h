#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/cohort.h"
#include "evaluation/metrics.h"
#include "numeric/rank_tests.h"

namespace kinfant::evaluation {

/// The result on some of the recordings. An infant counts in each subgroup that it has one in.
struct Subgroup {
  std::string name;
  std::vector<int> class_sizes;
  Metrics metrics;  // The AUC and those of `count_metrics`.
};

/// Bands of post-term age, from the youngest. Empty if no age is known.
[[nodiscard]] std::vector<Subgroup> by_age_band(std::span<const ScoredRecording> recordings,
                                                int class_count);

/// Empty if no site is known.
[[nodiscard]] std::vector<Subgroup> by_site(std::span<const ScoredRecording> recordings,
                                            int class_count);

/// The scores of the infants that have one value in a column.
struct ScoreGroup {
  std::string name;
  std::vector<double> scores;
  double median = 0;
  double lower_quartile = 0;
  double upper_quartile = 0;
};

struct GroupPairTest {
  int first = 0;  // Into the groups.
  int second = 0;
  double p = 1;             // Of the rank-sum test.
  double p_bonferroni = 1;  // Times the number of pairs, and at most 1.
};

struct ScoresByColumn {
  std::string column;
  int score_class = 1;        // Whose score it is.
  std::optional<int> within;  // The class of the infants, or all of them.
  std::vector<ScoreGroup> groups;
  int left_out = 0;  // Infants with no value, or with recordings that differ in it.
  std::optional<numeric::KruskalWallis>
      kruskal_wallis;  // With two groups or more, as are the pairs.
  std::vector<GroupPairTest> pairs;
};

/// Compares infants' scores between the values of a column, whose labels are found by each
/// recording's `row`.
///
/// Of two classes, the positive one's score is compared among all infants and then within each
/// class. Of more, each class's score is compared among all infants and within that class. A
/// comparison within a class is left out if it has one group only, and replaces that among all
/// infants if no other class has a value.
[[nodiscard]] std::vector<ScoresByColumn> scores_by_column(
    std::span<const ScoredRecording> recordings, int class_count, const Target& column);

}  // namespace kinfant::evaluation
