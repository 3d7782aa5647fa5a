#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kinfant::system {

/// SHA-256 as 64 lower-case hexadecimal digits.
[[nodiscard]] std::string sha256(std::string_view bytes);

/// The same for a file's content, streamed. Throws InputError if it cannot be read.
[[nodiscard]] std::string sha256_of_file(const std::filesystem::path& path);

/// The first 64 bits of a SHA-256: enough to tell recordings apart, and small in a large study.
[[nodiscard]] inline std::string fingerprint(const std::string& sha256) {
  return sha256.substr(0, 16);
}

}  // namespace kinfant::system
