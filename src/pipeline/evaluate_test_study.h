#pragma once

#include "core/cohort.h"
#include "evaluation/folds.h"

// A second study as an external test.

namespace kinfant {

/// Throws InputError if the studies share a recording or, unless `distinct_infants`, the name of an
/// infant or a family.
void require_separate_studies(const Cohort& training, const Cohort& test, bool distinct_infants);

struct JoinedStudies {
  ExampleSet examples;  // `left_out` is the test study's, and `row` is in each one's own cohort.
  Folds folds;          // One, of all the test study's infants.
};

/// With `distinct_infants`, names from the training study get the prefix "training/".
[[nodiscard]] JoinedStudies join_studies(ExampleSet training, ExampleSet test,
                                         bool distinct_infants);

}  // namespace kinfant
