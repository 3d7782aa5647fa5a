#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace kinfant::system {

/// How the name of a file that is still being written starts.
inline constexpr std::string_view kPartialFilePrefix = ".kinfant-partial-";

/// Output files that appear whole or not at all.
///
/// Each is written under a hidden name beside its destination, and `commit` renames them once
/// all are on the disk. Without a commit they are removed, and earlier files stay as they were.
/// Every method throws InputError, naming the file and the cause, if it cannot write.
class StagedFiles {
 public:
  StagedFiles() = default;
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles();

  /// Creates an empty stand-in for `destination`, and its folder, for a library to write to.
  /// The stand-in has the same extension.
  [[nodiscard]] std::filesystem::path reserve(const std::filesystem::path& destination);

  void write(const std::filesystem::path& destination, std::string_view content);

  /// Renames the files in the order in which they were added.
  void commit();

 private:
  struct Entry {
    std::filesystem::path temporary;
    std::filesystem::path destination;
  };
  std::vector<Entry> entries_;
};

/// Writes one file, whole or not at all.
void write_file(const std::filesystem::path& destination, std::string_view content);

/// Creates `folder` if need be. Throws InputError unless files can be written in it, so that a
/// long job can fail before its work and not after.
void require_writable_folder(const std::filesystem::path& folder);

}  // namespace kinfant::system
