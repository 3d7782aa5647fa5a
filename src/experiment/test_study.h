#pragma once

#include "evaluation/folds.h"
#include "kinfant/study.h"

// A second study as an external test.

namespace kinfant::experiment {

/// Throws InputError if the studies share a file or, unless `distinct_infants`, the name of an
/// infant or a family.
void require_separate_studies(const Study& training, const Study& test, bool distinct_infants);

/// Throws InputError if the studies share poses. It reads all of them.
void require_separate_poses(const Study& training, const Study& test);

/// Recordings with their features, and the folds that they are in.
struct FoldedExamples {
  methods::ExampleSet examples;
  evaluation::Folds folds;
};

/// One fold, of all the test study's infants. `left_out` is the test study's, and `row` is in each
/// one's own study. With `distinct_infants`, names from the training study get the prefix
/// "training/".
[[nodiscard]] FoldedExamples join_studies(methods::ExampleSet training, methods::ExampleSet test,
                                          bool distinct_infants);

/// Sentences that count the tested recordings whose scores a model of the training study would
/// withhold, for their age or their tracking noise.
[[nodiscard]] std::vector<std::string> test_study_cautions(const FoldedExamples& joined);

}  // namespace kinfant::experiment
