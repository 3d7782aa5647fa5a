#pragma once

#include <functional>
#include <vector>

#include "evaluation/fold_outcome.h"
#include "evaluation/predictions.h"

// For one figure, such as a model's card shows:
//
//   compute_metrics(join_by_infant(cross_validate(examples, 0, folds, options, {}).recordings), n)

namespace kinfant::evaluation {

[[nodiscard]] ScoredRecording with_scores(const methods::LabelledRecording& recording,
                                          const Fold& fold, std::vector<double> class_scores,
                                          const Decision& decision);

/// The held-out predictions of `examples.methods[method]`. A recording in which it found no
/// features is withheld.
///
/// Throws InputError if a fold leaves a class with no infant to learn from, or if the method
/// cannot be fitted.
[[nodiscard]] MethodPredictions cross_validate(const methods::ExampleSet& examples, int method,
                                               const Folds& folds,
                                               const CrossValidationOptions& options,
                                               const Progress& progress);

/// Gives what `test_fold` does for these arguments, perhaps from an earlier run.
using FoldTester =
    std::function<FoldOutcome(int split, const methods::FitOptions& options, int at_once)>;

/// The same for a plan, with each fold from `test`. Folds run in parallel as far as memory allows,
/// which never changes the result.
[[nodiscard]] MethodPredictions cross_validate(const FoldPlan& plan, const FoldTester& test,
                                               const Progress& progress);

}  // namespace kinfant::evaluation
