#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Work that is kept for a later run, which can do it again if it is lost. A file starts
// with the SHA-256 of the rest of it.

namespace kinfant::system {

/// The file appears whole or not at all. Unlike `write_file` it goes ahead after the user has asked
/// to stop, which is when work is most worth keeping. Throws InputError if it cannot write.
void write_checksummed_file(const std::filesystem::path& path, std::string_view content);

/// The content, or nothing if the file is absent or damaged.
[[nodiscard]] std::optional<std::string> read_checksummed_file(const std::filesystem::path& path);

}  // namespace kinfant::system
