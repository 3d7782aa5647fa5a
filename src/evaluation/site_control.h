#pragma once

#include "methods/example_set.h"

namespace kinfant::evaluation {

/// With `control:site` as its last method, if any recording has a site. The recordings need the
/// features of the other methods.
///
/// The control scores a recording by the classes' shares among the training infants of its site,
/// with each class weighing the same. Recordings without a site count as one more site, and a site
/// that was not learned from speaks for no class.
[[nodiscard]] methods::ExampleSet with_site_control(methods::ExampleSet examples);

}  // namespace kinfant::evaluation
