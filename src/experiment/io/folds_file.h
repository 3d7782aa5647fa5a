#pragma once

#include <filesystem>
#include <string>

#include "evaluation/folds.h"

namespace kinfant::experiment {

inline constexpr std::string_view kFoldsFileName = "folds.csv";

/// A row for each infant.
[[nodiscard]] std::string to_folds_csv(const evaluation::Folds& folds,
                                       const methods::ExampleSet& examples);

/// Reads any table with the columns `infant` and `fold`. The fold "train" is never tested. Infants
/// that `examples` lacks are passed over.
///
/// Throws InputError if an infant has no fold, or if an infant or a family has two.
[[nodiscard]] evaluation::Folds read_folds(const std::filesystem::path& path,
                                           const methods::ExampleSet& examples,
                                           const std::string& encoding);

}  // namespace kinfant::experiment
