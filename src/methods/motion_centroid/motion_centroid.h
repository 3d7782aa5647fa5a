#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// As docs/reference/methods/motion-centroid.md describes it.
[[nodiscard]] MethodInfo motion_centroid_method();

}  // namespace kinfant::methods
