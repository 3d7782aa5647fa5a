#pragma once

#include <cstdint>
#include <vector>

#include "evaluation/decision_rule.h"
#include "evaluation/folds.h"
#include "evaluation/predictions.h"

// For one figure, such as a model's card shows:
//
//   compute_metrics(join_by_infant(cross_validate(examples, 0, folds, options, {}).recordings), n)

namespace kinfant {

struct CrossValidationOptions {
  DecisionOptions decision;
  bool rebalance = true;  // See `rebalanced`.
  std::uint64_t seed = 0;
  int threads = 1;  // Never changes the result.
};

[[nodiscard]] ScoredRecording with_scores(const LabelledRecording& recording, const Fold& fold,
                                          std::vector<double> class_scores,
                                          const Decision& decision);

/// The held-out predictions of `examples.methods[method]`. A recording in which it found no
/// features is withheld.
///
/// Throws InputError if a fold leaves a class with no infant to learn from, or if the method
/// cannot be fitted.
[[nodiscard]] MethodPredictions cross_validate(const ExampleSet& examples, int method,
                                               const Folds& folds,
                                               const CrossValidationOptions& options,
                                               const Progress& progress);

/// Runs the whole cross-validation `count` more times with the labels dealt out at random, and
/// gives the AUC of each. A family trades its labels and its fold only with one of the same size
/// and site, so that the test is not passed by telling families or sites apart.
[[nodiscard]] std::vector<double> permuted_aucs(const ExampleSet& examples, int method,
                                                const Folds& folds,
                                                const CrossValidationOptions& options, int count,
                                                const Progress& progress);

}  // namespace kinfant
