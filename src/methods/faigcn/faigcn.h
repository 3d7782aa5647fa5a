#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// As docs/reference/methods/faigcn.md describes it.
[[nodiscard]] MethodInfo faigcn_method();

}  // namespace kinfant::methods
