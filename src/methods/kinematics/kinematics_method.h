#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// As docs/reference/methods/kinematics.md describes it.
[[nodiscard]] MethodInfo kinematics_method();

}  // namespace kinfant::methods
