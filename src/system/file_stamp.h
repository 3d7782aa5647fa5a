#pragma once

#include <ctime>
#include <filesystem>
#include <string>

namespace kinfant::system {

/// What tells that a file was written, replaced or removed, without reading it. It has the time of
/// the last change of status, which no program can set, so a file that was replaced by one of the
/// same size and date still shows. Studies store hashes of these texts, so their spelling is fixed.
struct FileStamp {
  std::string size_and_times;  // The same from every machine that shares the disk.
  std::string text;            // With the device and the inode before those.
  std::time_t changed_s = 0;   // The time of the last change of status.
};

/// All its numbers are 0 for a file that is absent.
[[nodiscard]] FileStamp file_stamp(const std::filesystem::path& path);

}  // namespace kinfant::system
