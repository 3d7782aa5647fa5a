#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/tasks/task_cache.h"
#include "kinfant/study.h"
#include "methods/example_set.h"

namespace kinfant::experiment {

/// With fewer infants in a class, one that is held out leaves too few to split again. Infants of
/// one family count once.
inline constexpr int kMinInfantsPerClass = 3;

struct ExampleOptions {
  std::string target;  // A column of the study's sheet.
  /// Needed for two classes, unless they are 0 and 1. Among more, it is set against all the rest.
  std::optional<std::string> positive;
};

/// The labelled, assessable recordings of `study`, which they refer to, with their stamps
/// but no methods or features yet. It reads none of them.
///
/// Throws InputError for: one class only, too few infants in a class, one file under two infants,
/// an infant in two classes, and more than one tracker.
[[nodiscard]] methods::ExampleSet open_examples(const Study& study, const ExampleOptions& options);

/// The same for a study that only tests what was learned from `training`: it takes the classes from
/// there, and one infant in each class is enough. The tracker must be the same.
[[nodiscard]] methods::ExampleSet open_test_examples(const Study& study,
                                                     const methods::ExampleSet& training,
                                                     const ExampleOptions& options);

/// The methods, for the joints and signals that all the training recordings offer. Throws
/// InputError if two infants' recordings overlap.
[[nodiscard]] std::vector<methods::ReadyMethod> make_methods(
    const methods::ExampleSet& training, const std::vector<methods::MethodChoice>& choices,
    const TaskWork& work);

/// With the methods, and each one's features. Throws InputError as `make_methods` does, and if a
/// required method can use too few infants of a class.
[[nodiscard]] methods::ExampleSet load_examples(methods::ExampleSet training,
                                                const std::vector<methods::MethodChoice>& choices,
                                                const TaskWork& work);

/// The same, with the methods of `training`, whose recordings none of `test` may overlap.
[[nodiscard]] methods::ExampleSet load_test_examples(methods::ExampleSet test,
                                                     const methods::ExampleSet& training,
                                                     const TaskWork& work);

}  // namespace kinfant::experiment
