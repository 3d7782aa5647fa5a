#pragma once

#include <string_view>

namespace kinfant {

/// Rises whenever the same poses would give other findings, measures or features, so that `batch`
/// measures them again. A result that names none is of revision 1.
inline constexpr int kAnalysisRevision = 2;

/// The program's version, such as "0.1.0".
[[nodiscard]] std::string_view version();

}  // namespace kinfant
