#pragma once

#include "methods/method.h"

namespace kinfant {

/// As docs/methods/kinematics.md describes it.
[[nodiscard]] MethodInfo kinematics_method();

}  // namespace kinfant
