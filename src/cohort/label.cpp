#include "cohort/label.h"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <clocale>
#include <cmath>
#include <cwctype>

#include "core/parse_number.h"
#include "formats/error_values.h"
#include "formats/text.h"

namespace kinfant::cohort {

std::string label_key(std::string_view text) {
  using boost::locale::conv::utf_to_utf;
  // Null on a system without that locale, where only A to Z change.
  static const auto unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  std::wstring key;
  for (const wchar_t c : utf_to_utf<wchar_t>(formats::lower_case(formats::trim(text)))) {
    if (c > L' ' && c != L'\u00A0') {
      key += unicode != nullptr ? static_cast<wchar_t>(towlower_l(c, unicode)) : c;
    } else if (!key.ends_with(L' ')) {
      key += L' ';
    }
  }
  return utf_to_utf<char>(key);
}

std::string with_decimal_point(std::string_view text) {
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  return pointed;
}

std::optional<double> label_number(std::string_view text) {
  constexpr std::string_view kMinusSign = "\u2212";
  std::string number = with_decimal_point(formats::trim(text));
  if (number.starts_with(kMinusSign)) {
    number.replace(0, kMinusSign.size(), "-");
  }
  return parse_number(number);
}

bool is_blank_label(std::string_view text) {
  constexpr std::array<std::string_view, 8> kBlanks = {"",     ".",   "na",   "n/a",
                                                       "#n/a", "nan", "null", "<na>"};
  return std::ranges::count(kBlanks, formats::lower_case(formats::trim(text))) > 0 ||
         formats::is_error_value(formats::trim(text));
}

}  // namespace kinfant::cohort
