#pragma once

#include <filesystem>
#include <string>

#include "norms/reference.h"

namespace kinfant::norms {

/// The file's text, as docs/reference/centiles.md describes it. `read_reference` reads it.
[[nodiscard]] std::string to_reference_json(const Reference& reference);

/// Whether the file at `path` is meant as a reference, even a damaged one.
[[nodiscard]] bool is_reference_file(const std::filesystem::path& path);

}  // namespace kinfant::norms
