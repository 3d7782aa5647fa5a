#pragma once

#include <string_view>

namespace kinfant::cohort {

/// Marks a folder as one that `export` wrote.
inline constexpr std::string_view kBundleFileName = "bundle.json";

/// The sheet that `batch` reads when it is given such a folder.
inline constexpr std::string_view kBundleSheetName = "cohort.csv";

}  // namespace kinfant::cohort
