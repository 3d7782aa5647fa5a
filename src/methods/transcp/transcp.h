#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// As docs/reference/methods/transcp.md describes it.
[[nodiscard]] MethodInfo transcp_method();

}  // namespace kinfant::methods
