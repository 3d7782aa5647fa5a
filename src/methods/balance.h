#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// A weight for each example, so that each class weighs the same, and within it each infant however
/// many recordings it has. They add up to the number of infants.
///
/// Throws InputError if a class has no example.
[[nodiscard]] std::vector<double> balanced_weights(std::span<const Example> examples,
                                                   int class_count);

}  // namespace kinfant::methods
