#include "system/staged_files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "core/error.h"
#include "core/interrupt.h"

namespace kinfant::system {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail(const fs::path& path, std::error_code error) {
  throw input_error(
      "{}: cannot be written: {}. Check the path, the permissions and the free space.",
      path.string(), error.message());
}

std::error_code last_error() { return {errno, std::generic_category()}; }

void create_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    fail(folder, error);
  }
}

std::error_code flush_to_disk(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return last_error();
  }
  const std::error_code error = ::fsync(descriptor) == 0 ? std::error_code() : last_error();
  ::close(descriptor);
  return error;
}

}  // namespace

StagedFiles::~StagedFiles() {
  for (const Entry& entry : entries_) {
    std::error_code ignored;
    fs::remove(entry.temporary, ignored);
  }
}

fs::path StagedFiles::reserve(const fs::path& destination) {
  if (fs::is_directory(destination)) {
    fail(destination, std::make_error_code(std::errc::is_a_directory));
  }
  const fs::path folder = fs::absolute(destination).parent_path();
  create_folder(folder);
  std::random_device random;
  fs::path temporary = folder / fmt::format("{}{:08x}{:08x}{}", kPartialFilePrefix, random(),
                                            random(), destination.extension().string());
  if (!std::ofstream(temporary)) {
    fail(destination, last_error());
  }
  entries_.push_back({temporary, destination});
  return temporary;
}

void StagedFiles::write(const fs::path& destination, std::string_view content) {
  std::ofstream file(reserve(destination), std::ios::binary);
  file << content;
  file.close();
  if (!file) {
    fail(destination, last_error());
  }
}

void StagedFiles::commit() {
  for (const Entry& entry : entries_) {
    if (const std::error_code error = flush_to_disk(entry.temporary)) {
      fail(entry.destination, error);
    }
  }
  throw_if_interrupted();
  for (const Entry& entry : entries_) {
    std::error_code error;
    fs::rename(entry.temporary, entry.destination, error);
    if (error) {
      fail(entry.destination, error);
    }
  }
  entries_.clear();
}

void write_file(const fs::path& destination, std::string_view content) {
  StagedFiles files;
  files.write(destination, content);
  files.commit();
}

void require_writable_folder(const fs::path& folder) {
  create_folder(folder);
  if (::access(folder.c_str(), W_OK) != 0) {
    fail(folder, last_error());
  }
}

}  // namespace kinfant::system
