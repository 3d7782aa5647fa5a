#pragma once

#include "core/cohort.h"
#include "experiment/examples.h"
#include "study/duplicates.h"

// The part of loading examples that needs only the study's table.

namespace kinfant::experiment {

/// Two classes that end with the one called `name`, or else the target as it is. Throws InputError
/// for one class only, an unknown name, and no name for two classes other than 0 and 1.
[[nodiscard]] Target with_positive_class(Target target, const std::optional<std::string>& name);

/// Throws InputError if a label that means unknown would count as negative, or among several
/// negative ones a label of fewer than `min_infants`, which may be a slip. `infants` has each
/// label's infant, and `then` says what to do once the labels are corrected.
void require_true_negatives(const Target& target, const std::vector<std::string>& infants,
                            const std::optional<std::string>& positive_name, int min_infants,
                            std::string_view then);

/// An `ExampleSet` without methods and features. Throws InputError as `open_examples` does, but
/// leaves the sizes of the classes unchecked. `selection_of` is as for `find_duplicates`.
[[nodiscard]] methods::ExampleSet label_examples(
    const Cohort& cohort, const ExampleOptions& options,
    const std::function<study::FileSelection(std::size_t)>& selection_of);

/// Throws InputError unless each class has `min_infants` unrelated infants: among all recordings,
/// or among those that have features for `method`.
void require_class_sizes(const methods::ExampleSet& examples, int min_infants,
                         std::optional<int> method);

}  // namespace kinfant::experiment
