#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kinfant {

/// SHA-256 as 64 lower-case hexadecimal digits.
[[nodiscard]] std::string sha256(std::string_view bytes);

/// The same for a file's content, streamed. Throws InputError if it cannot be read.
[[nodiscard]] std::string sha256_of_file(const std::filesystem::path& path);

}  // namespace kinfant
