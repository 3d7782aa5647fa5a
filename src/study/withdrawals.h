#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace kinfant::study {

/// Recognises the infants who were withdrawn from a study, by their id or by the content of their
/// files, without naming them: it keeps only hashes, salted anew for each study.
class Withdrawals {
 public:
  /// Throws InputError if the study's list is damaged, since going on would bring children back.
  explicit Withdrawals(const std::filesystem::path& study);

  [[nodiscard]] bool has_infant(std::string_view infant) const;
  [[nodiscard]] bool has_content(std::string_view input_sha256) const;
  [[nodiscard]] int infant_count() const { return static_cast<int>(infants_.size()); }

  /// Adds to the list, and writes it.
  void add(std::string_view infant, const std::set<std::string>& input_sha256s);

 private:
  [[nodiscard]] std::string salted(std::string_view text) const;

  std::filesystem::path file_;
  std::string salt_;
  std::set<std::string> infants_;
  std::set<std::string> contents_;
};

}  // namespace kinfant::study
