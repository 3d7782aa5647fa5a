#pragma once

#include "methods/method.h"

namespace kinfant {

/// As docs/methods/cima.md describes it.
[[nodiscard]] MethodInfo cima_method();

}  // namespace kinfant
