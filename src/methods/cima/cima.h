#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// As docs/reference/methods/cima.md describes it.
[[nodiscard]] MethodInfo cima_method();

}  // namespace kinfant::methods
