#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace kinfant::system {

/// Returns the size of an ordinary, readable file of 1 to `max_bytes` bytes. Throws InputError,
/// naming the cause, for anything else.
std::uintmax_t require_input_file(const std::filesystem::path& path, std::uintmax_t max_bytes);

/// The bytes of a file that passes `require_input_file`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::uintmax_t max_bytes);

/// The first 4 KiB of a file of any size that passes `require_input_file`, to tell its kind by.
[[nodiscard]] std::string read_start(const std::filesystem::path& path);

/// The last part of a path, also of "frames/".
[[nodiscard]] std::string recording_name(const std::filesystem::path& input);

}  // namespace kinfant::system
