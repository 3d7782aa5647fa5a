#pragma once

#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include "core/limits.h"
#include "system/input_file.h"
#include "system/staged_files.h"

// Files of bare numbers, as NumPy's `tofile` writes and its `fromfile` reads them.

namespace kinfant {

template <typename T>
[[nodiscard]] std::vector<T> read_values(const std::filesystem::path& path) {
  const std::string bytes = system::read_file(path, kMaxPoseFileBytes);
  std::vector<T> values(bytes.size() / sizeof(T));
  std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
  return values;
}

template <typename T>
void write_values(const std::filesystem::path& path, const std::vector<T>& values) {
  system::write_file(path,
                     {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

}  // namespace kinfant
