#pragma once

#include <filesystem>

#include "methods/example_set.h"

namespace kinfant::experiment {

/// Writes the unscaled features of `examples.methods[method]` as CSV, a row for each window. It is
/// streamed, since it can run to hundreds of megabytes. Throws InputError if it cannot write.
void write_features(const std::filesystem::path& path, const methods::ExampleSet& examples,
                    int method);

}  // namespace kinfant::experiment
