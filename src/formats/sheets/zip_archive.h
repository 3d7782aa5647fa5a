#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct zip;

namespace kinfant::formats {

/// The members of a zip archive in memory. Every failure is an InputError.
class ZipReader {
 public:
  /// `content` must outlive the reader, which unpacks at most `max_bytes` in all. `advice` ends the
  /// refusal of more.
  ZipReader(std::string_view content, std::string name, std::size_t max_bytes,
            std::string advice = "Save the table as CSV.");

  [[nodiscard]] std::vector<std::string> names() const;

  /// Nothing if there is no such member.
  [[nodiscard]] std::optional<std::string> read(const std::string& member);

 private:
  [[noreturn]] void fail_damaged() const;

  std::string name_;
  std::string advice_;
  std::size_t max_bytes_;
  std::size_t unpacked_bytes_ = 0;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

/// A member's name and content.
using ZipMember = std::pair<std::string, std::string>;

/// The bytes of an archive. The same members give the same bytes.
[[nodiscard]] std::string to_zip(const std::vector<ZipMember>& members);

}  // namespace kinfant::formats
