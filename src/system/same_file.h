#pragma once

#include <filesystem>

namespace kinfant::system {

/// Whether both paths lead to one existing file, also through links and other spellings. It is how
/// a command tells that an output would replace an input.
[[nodiscard]] bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace kinfant::system
