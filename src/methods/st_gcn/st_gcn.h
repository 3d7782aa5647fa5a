#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// As docs/reference/methods/st-gcn.md describes it.
[[nodiscard]] MethodInfo st_gcn_method();

}  // namespace kinfant::methods
