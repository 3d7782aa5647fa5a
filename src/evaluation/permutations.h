#pragma once

#include "evaluation/fold_plan.h"

namespace kinfant::evaluation {

/// Runs the whole cross-validation again with the labels dealt out at random, once for each round
/// from `first` up to `end`, and gives the AUC of each. A round's number decides its labels.
///
/// A family trades its labels and its fold only with one of the same size and site, so that the
/// test is not passed by telling families or sites apart. There are no AUCs if that leaves
/// the tested infants' labels under 20 arrangements, too few for a p of 0.05.
[[nodiscard]] std::vector<double> permuted_aucs(const FoldPlan& plan, int first, int end,
                                                const methods::FitOptions& options);

}  // namespace kinfant::evaluation
