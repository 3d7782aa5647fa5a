#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/sheets/dates.h"

namespace kinfant::formats {

/// Stands in for a date that was taken out of a text. It is safe in a file's name.
inline constexpr std::string_view kDateMask = "DATE";

/// How readily digits are taken for a date. Each level takes all that those before it take.
enum class DateContext {
  kId,        // 2026-06-14, 14.6.2026, 14 Jun 26: forms that no code has by chance.
  kText,      // Also 20260614, 14062026, 14/06/26 and "14 June".
  kFileName,  // Also 260614, 14_06_26 and the seconds since 1970.
};

/// Takes dates out of text.
class DateMask {
 public:
  DateMask() = default;

  /// The `known` dates, such as a child's date of birth, go at every level and in every numeric
  /// form, also from inside a longer number such as a national identity number.
  explicit DateMask(std::span<const Date> known);

  /// `text` with kDateMask in the place of each date. A decimal number stays as it is.
  [[nodiscard]] std::string operator()(std::string_view text, DateContext context) const;

  [[nodiscard]] const std::vector<Date>& known() const { return known_; }

 private:
  [[nodiscard]] std::string without_known(std::string text) const;

  std::vector<Date> known_;
};

}  // namespace kinfant::formats
