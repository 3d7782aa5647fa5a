#pragma once

#include <span>
#include <string>

#include "evaluation/auc.h"
#include "evaluation/metrics.h"

namespace kinfant::evaluation {

/// Two predictors on the infants that both scored. Differences are the first minus the second.
struct PairComparison {
  std::string first;
  std::string second;
  int infants = 0;
  double first_auc = 0;
  double second_auc = 0;
  PairedDifference auc;
  // From the exact intervals and the pairs' correlation, with McNemar's exact test. The last two
  // are for two classes only.
  PairedDifference accuracy;
  PairedDifference sensitivity;
  PairedDifference specificity;
  ConfusionMatrix agreement;  // A row for each class by the first, a column for each by the second.
  double phi = 0;
};

/// Both are from `join_by_infant`. The names are left to the caller.
[[nodiscard]] PairComparison compare_predictors(std::span<const ScoredInfant> first,
                                                std::span<const ScoredInfant> second,
                                                int class_count);

}  // namespace kinfant::evaluation
