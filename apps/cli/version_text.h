#pragma once

#include <string>

namespace kinfant::cli {

/// What --version prints: the program's version, the libraries that it runs with, and the models
/// that it finds. It loads and downloads nothing.
[[nodiscard]] std::string version_text();

}  // namespace kinfant::cli
