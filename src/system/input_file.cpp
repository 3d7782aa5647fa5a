#include "system/input_file.h"

#include <algorithm>
#include <fstream>

#include "core/error.h"

namespace kinfant::system {
namespace fs = std::filesystem;

std::uintmax_t require_input_file(const fs::path& path, std::uintmax_t max_bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) {
    throw input_error("{}: no such file. Check the path.", path.string());
  }
  if (error) {
    throw input_error("{}: cannot be read: {}.", path.string(), error.message());
  }
  if (!fs::is_regular_file(status)) {
    throw input_error("{}: is not an ordinary file.", path.string());
  }
  if (!std::ifstream(path)) {
    throw input_error("{}: cannot be read. Check its permissions.", path.string());
  }
  const std::uintmax_t size = fs::file_size(path);
  if (size == 0) {
    throw input_error("{}: the file is empty (0 bytes). Copy it again from its source.",
                      path.string());
  }
  if (size > max_bytes) {
    constexpr double kMebibyte = 1 << 20;
    throw input_error("{}: the file is too large: {:.1f} MiB, and the limit is {:.0f} MiB.",
                      path.string(), size / kMebibyte, max_bytes / kMebibyte);
  }
  return size;
}

std::string read_file(const fs::path& path, std::uintmax_t max_bytes) {
  std::string content(require_input_file(path, max_bytes), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(content.data(), std::ssize(content))) {
    throw input_error("{}: reading failed before the end of the file.", path.string());
  }
  return content;
}

std::string read_start(const fs::path& path) {
  constexpr std::uintmax_t kBytes = 4096;
  std::string bytes(std::min(require_input_file(path, UINTMAX_MAX), kBytes), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

std::string recording_name(const std::filesystem::path& input) {
  const std::filesystem::path full = std::filesystem::absolute(input).lexically_normal();
  return (full.has_filename() ? full : full.parent_path()).filename().string();
}

}  // namespace kinfant::system
