#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// What spreadsheets and statistics programs do to an id of digits when they take it for a number.

namespace kinfant::cohort {

/// The `loose_key`, and for such an id the number: 7 for 007, 7 and 7.0.
[[nodiscard]] std::string id_key(std::string_view id);

/// The `label_key`s of the ids that have the same `id_key`, up to 24 digits.
[[nodiscard]] std::vector<std::string> id_spellings(std::string_view id);

/// Finds ids that only their zeros tell apart, as 007 and 7.
class IdSpellingCheck {
 public:
  /// Empty, unless an earlier id is such a spelling of this one. Then it ends a message with both
  /// ids and what to do.
  [[nodiscard]] std::string doubt_about(std::string_view id);

 private:
  std::map<std::string, std::string> first_;  // By `id_key`.
};

/// Such as 1.23457E+11, from which the last digits are lost.
[[nodiscard]] bool is_rounded_id(std::string_view id);

}  // namespace kinfant::cohort
