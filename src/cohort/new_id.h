#pragma once

#include <string_view>

namespace kinfant::cohort {

// With 20^8 ids, those of two studies hardly ever clash when their bundles are pooled.
inline constexpr std::string_view kNewIdLetters = "bcdfghjklmnpqrstvwxz";
inline constexpr std::size_t kNewIdLength = 8;

/// Whether `text` is like the ids that an export gives to one `kind` of thing, such as "site".
[[nodiscard]] constexpr bool is_new_id(std::string_view text, std::string_view kind) {
  return text.size() == kind.size() + 1 + kNewIdLength && text.starts_with(kind) &&
         text[kind.size()] == '-' && text.find_last_not_of(kNewIdLetters) == kind.size();
}

}  // namespace kinfant::cohort
