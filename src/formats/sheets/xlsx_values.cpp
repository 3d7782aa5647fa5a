#include "formats/sheets/xlsx_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>
#include <cmath>
#include <optional>

#include "formats/sheets/dates.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

using Kind = NumberFormat::Kind;

constexpr std::size_t kEscapeLength = 7;
constexpr int kDaysFrom1900To1904 = 1462;
constexpr double kLastSerial = 2'958'465;  // 31 December 9999.
constexpr std::size_t kMaxPaddedDigits = 32;
constexpr std::array<std::string_view, 6> kElapsedUnits = {"[h]",  "[hh]", "[m]",
                                                           "[mm]", "[s]",  "[ss]"};

Kind built_in_kind(int id) {
  const auto within = [id](int first, int last) { return id >= first && id <= last; };
  if (within(18, 21) || within(32, 33) || within(45, 47)) {
    return Kind::kTime;
  }
  // From 27 on, they are the dates of East Asian and Thai editions.
  const bool date = within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81);
  return date ? Kind::kDate : Kind::kPlain;
}

/// Whether a bracket holds a unit of elapsed time, as in [h]:mm.
bool starts_with_elapsed_unit(std::string_view code) {
  const std::string bracket = lower_case(code.substr(0, code.substr(0, 4).find(']') + 1));
  return std::ranges::count(kElapsedUnits, bracket) > 0;
}

/// A format's code without its quoted text, escaped characters, colours and locales. Any unit of
/// elapsed time becomes an h, since an m alone would be a month.
std::string bare_code(std::string_view code) {
  std::string bare;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '"' || code[i] == '[') {
      bare += starts_with_elapsed_unit(code.substr(i)) ? "h" : "";
      i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
    } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
      ++i;
    } else {
      bare += code[i];
    }
  }
  return lower_case(bare);
}

/// The character of the escape with which `text` starts, if it starts with one.
std::optional<char16_t> escape_at(std::string_view text) {
  if (text.size() < kEscapeLength || !text.starts_with("_x") || text[kEscapeLength - 1] != '_') {
    return std::nullopt;
  }
  const char* last = &text[kEscapeLength - 1];
  std::uint16_t code = 0;
  return std::from_chars(&text[2], last, code, 16).ptr == last ? std::optional<char16_t>(code)
                                                               : std::nullopt;
}

/// Whatever follows the four digits, since that may itself be written as an escape.
bool could_start_escape(std::string_view text) {
  return text.starts_with("_x") &&
         escape_at(std::string(text.substr(0, kEscapeLength - 1)) + '_').has_value();
}

}  // namespace

NumberFormat number_format(int id, std::string_view code) {
  if (code.empty()) {
    return {.kind = built_in_kind(id)};
  }
  const std::string bare = bare_code(code);
  const auto has = [&bare](const char* any) {
    return bare.find_first_of(any) != std::string::npos;
  };
  if (has("yd") || has("hms")) {
    return {.kind = has("hs") && !has("yd") ? Kind::kTime : Kind::kDate};
  }
  const bool padded = code.find_first_not_of('0') == std::string_view::npos;
  return {.min_digits = padded ? static_cast<int>(std::min(code.size(), kMaxPaddedDigits)) : 0};
}

std::string number_text(double value, NumberFormat format, bool days_from_1904) {
  constexpr double kSecondsPerDay = 24 * 60 * 60;
  // A duration in days does not come near this; a date that is shown as a time does.
  constexpr double kLongestDuration = 10'000;
  if (format.kind == Kind::kPlain || !(value >= 0 && value <= kLastSerial)) {
    const bool whole = value >= 0 && value == std::floor(value);
    return fmt::format("{:0>{}.15g}", value, whole ? format.min_digits : 0);
  }
  if (format.kind == Kind::kTime && value < kLongestDuration) {
    const long seconds = std::lround(value * kSecondsPerDay);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }
  const int serial = static_cast<int>(value) + (days_from_1904 ? kDaysFrom1900To1904 : 0);
  return format_date(date_of_serial(serial));
}

std::string typed_sum(std::string_view formula) {
  constexpr std::size_t kLongest = 40;
  formula = trim(formula);
  formula.remove_prefix(std::min(formula.find_first_not_of("=+"), formula.size()));
  const std::string_view terms =
      formula.substr(0, formula.size() - (formula.ends_with("/7") ? 2 : 0));
  const bool is_sum = terms.size() <= kLongest &&
                      terms.find_first_not_of("0123456789.+- ") == std::string_view::npos &&
                      terms.find_first_of("+-", 1) != std::string_view::npos;
  return is_sum ? std::string(formula) : "";
}

std::string decode_xlsx_text(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    std::u16string units;  // A character beyond 16 bits takes two escapes.
    while (const std::optional<char16_t> unit = escape_at(text)) {
      units += *unit;
      text.remove_prefix(kEscapeLength);
    }
    if (units.empty()) {
      decoded += text.front();
      text.remove_prefix(1);
    } else {
      decoded += boost::locale::conv::utf_to_utf<char>(units);
    }
  }
  return decoded;
}

std::string encode_xlsx_text(std::string_view text) {
  std::string encoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const int byte = static_cast<unsigned char>(text[i]);
    if (byte == '<' || byte == '>' || byte == '&' || byte == '"') {
      encoded += fmt::format("&#{};", byte);
    } else if ((byte < ' ' && byte != '\n' && byte != '\t') || could_start_escape(text.substr(i))) {
      encoded += fmt::format("_x{:04X}_", byte);
    } else {
      encoded += text[i];
    }
  }
  return encoded;
}

}  // namespace kinfant::formats
