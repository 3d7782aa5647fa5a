#include "system/checksummed_file.h"

#include <cerrno>
#include <cstdint>
#include <fstream>

#include "core/error.h"
#include "system/input_file.h"
#include "system/sha256.h"
#include "system/staged_files.h"

namespace kinfant::system {
namespace fs = std::filesystem;

void write_checksummed_file(const fs::path& path, std::string_view content) {
  StagedFiles files;
  const fs::path stand_in = files.reserve(path);
  std::ofstream file(stand_in, std::ios::binary);
  file << sha256(content) << content;
  file.close();
  if (!file) {
    throw input_error("{}: cannot be written: {}. Check the free space.", path.string(),
                      std::generic_category().message(errno));
  }
  fs::rename(stand_in, path);  // No wait for the disk: the checksum shows what a power cut did.
}

std::optional<std::string> read_checksummed_file(const fs::path& path) {
  constexpr std::size_t kDigits = 64;
  std::error_code absent;
  if (const std::uintmax_t size = fs::file_size(path, absent); absent || size < kDigits) {
    return std::nullopt;
  }
  std::string content = read_file(path, UINTMAX_MAX);
  const std::string checksum = content.substr(0, kDigits);
  content.erase(0, kDigits);
  if (sha256(content) != checksum) {
    return std::nullopt;
  }
  return content;
}

}  // namespace kinfant::system
