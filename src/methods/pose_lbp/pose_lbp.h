#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// As docs/reference/methods/pose-lbp.md describes it.
[[nodiscard]] MethodInfo pose_lbp_method();

}  // namespace kinfant::methods
