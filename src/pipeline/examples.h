#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/cohort.h"
#include "core/progress.h"
#include "methods/example_set.h"

namespace kinfant {

/// With fewer infants in a class, one that is held out leaves too few to split again. Infants of
/// one family count once.
inline constexpr int kMinInfantsPerClass = 3;

struct ExampleOptions {
  std::string target;  // A column of the study's sheet.
  /// Needed for two classes, unless they are 0 and 1. Among more, it is set against all the rest.
  std::optional<std::string> positive;
  int threads = 1;
};

/// Labels the recordings of `read_study`, and extracts each method's features from those that are
/// labelled and assessable. The methods get the joints and signals that all of these offer.
///
/// Throws InputError, before the slow part where it can, for: one class only, too few infants in a
/// class, one recording under two infants, an infant in two classes, and more than one tracker.
[[nodiscard]] ExampleSet load_examples(const Cohort& cohort,
                                       const std::vector<MethodChoice>& methods,
                                       const ExampleOptions& options, const Progress& progress);

/// The same for a study that only tests what was learned from `training`: it takes the methods and
/// the classes from there, and one infant in each class is enough. The tracker must be the same.
[[nodiscard]] ExampleSet load_test_examples(const Cohort& cohort, const ExampleSet& training,
                                            const ExampleOptions& options,
                                            const Progress& progress);

}  // namespace kinfant
