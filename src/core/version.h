#pragma once

#include "kinfant/version.h"

namespace kinfant {

/// Rises whenever the same poses would give other findings, measures or features, so that `batch`
/// measures them again. A result that names none is of revision 1.
inline constexpr int kAnalysisRevision = 3;

}  // namespace kinfant
