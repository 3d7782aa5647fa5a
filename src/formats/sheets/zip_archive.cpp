#include "formats/sheets/zip_archive.h"

#include <zip.h>

#include "core/error.h"

namespace kinfant::formats {
namespace {

using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

/// The archive takes a reference of its own to `source`. Null on failure.
zip_t* open_archive(const Source& source, int flags) {
  zip_t* archive = zip_open_from_source(source.get(), flags, nullptr);
  if (archive != nullptr) {
    zip_source_keep(source.get());
  }
  return archive;
}

void require_packed(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error("A zip archive could not be made in memory.");
  }
}

void add_member(zip_t* archive, const ZipMember& member) {
  constexpr int kFastestLevel = 1;
  constexpr zip_uint16_t kFirstDosDate = (1 << 5) | 1;  // 1 January 1980.
  const auto& [name, content] = member;
  zip_source_t* source = zip_source_buffer(archive, content.data(), content.size(), 0);
  const zip_int64_t index = zip_file_add(archive, name.c_str(), source, 0);
  require_packed(index >= 0 &&
                 zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, kFastestLevel) == 0 &&
                 zip_file_set_dostime(archive, index, 0, kFirstDosDate, 0) == 0);
}

}  // namespace

ZipReader::ZipReader(std::string_view content, std::string name, std::size_t max_bytes,
                     std::string advice)
    : name_(std::move(name)),
      advice_(std::move(advice)),
      max_bytes_(max_bytes),
      archive_(nullptr, zip_discard) {
  const Source source(zip_source_buffer_create(content.data(), content.size(), 0, nullptr),
                      zip_source_free);
  archive_.reset(open_archive(source, ZIP_RDONLY));
  if (!archive_) {
    fail_damaged();
  }
}

std::vector<std::string> ZipReader::names() const {
  std::vector<std::string> names;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    const char* name = zip_get_name(archive_.get(), index, 0);
    names.emplace_back(name == nullptr ? "" : name);
  }
  return names;
}

std::optional<std::string> ZipReader::read(const std::string& member) {
  zip_stat_t facts;
  if (zip_stat(archive_.get(), member.c_str(), ZIP_FL_NOCASE, &facts) != 0) {
    return std::nullopt;
  }
  if (facts.size > max_bytes_ - unpacked_bytes_) {
    throw input_error("{}: unpacks to more than {} MB, which is the limit. {}", name_,
                      max_bytes_ >> 20, advice_);
  }
  unpacked_bytes_ += facts.size;
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive_.get(), facts.index, 0), zip_fclose);
  std::string content(facts.size, '\0');
  // Reading past the end checks the checksum, and that the stated size is true.
  char beyond = 0;
  if (!file || zip_fread(file.get(), content.data(), content.size()) != std::ssize(content) ||
      zip_fread(file.get(), &beyond, 1) != 0) {
    fail_damaged();
  }
  return content;
}

void ZipReader::fail_damaged() const {
  throw input_error("{}: is damaged or cut short. Save or copy it again.", name_);
}

std::string to_zip(const std::vector<ZipMember>& members) {
  const Source buffer(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(open_archive(buffer, ZIP_TRUNCATE),
                                                         zip_discard);
  require_packed(archive != nullptr);
  for (const ZipMember& member : members) {
    add_member(archive.get(), member);
  }
  require_packed(zip_close(archive.get()) == 0);
  std::ignore = archive.release();  // Closing has freed it.

  zip_stat_t facts;
  require_packed(zip_source_stat(buffer.get(), &facts) == 0 && zip_source_open(buffer.get()) == 0);
  std::string bytes(facts.size, '\0');
  require_packed(zip_source_read(buffer.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

}  // namespace kinfant::formats
