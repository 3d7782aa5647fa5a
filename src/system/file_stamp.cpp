#include "system/file_stamp.h"

#include <fmt/format.h>
#include <sys/stat.h>

namespace kinfant::system {

FileStamp file_stamp(const std::filesystem::path& path) {
  struct stat file = {};
  ::stat(path.c_str(), &file);
  const std::string shared =
      fmt::format("{} {}.{} {}.{}", file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec,
                  file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
  return {shared, fmt::format("{} {} {}", file.st_dev, file.st_ino, shared), file.st_ctim.tv_sec};
}

}  // namespace kinfant::system
