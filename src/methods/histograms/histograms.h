#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// As docs/reference/methods/histograms.md describes it.
[[nodiscard]] MethodInfo histograms_method();

}  // namespace kinfant::methods
