#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kinfant {

/// A new, empty folder that is removed with the object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Writes a file, creating its folders, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

std::string read_text(const std::filesystem::path& path);

/// The names in a folder, hidden ones too, sorted.
std::vector<std::string> list_folder(const std::filesystem::path& folder);

/// The folder of outside data that KINFANT_TEST_DATA names, or an empty path.
std::filesystem::path test_data();

}  // namespace kinfant

#define SKIP_WITHOUT_TEST_DATA()                                                     \
  if (kinfant::test_data().empty()) {                                                \
    GTEST_SKIP() << "KINFANT_TEST_DATA does not name the folder of real pose files"; \
  }
