#include "cohort/id_spellings.h"

#include <fmt/format.h>

#include <algorithm>

#include "cohort/label.h"
#include "cohort/loose_key.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

std::string id_key(std::string_view id) {
  std::string key = loose_key(id);
  const std::size_t mark = std::min(key.find_first_of(".,"), key.size());
  if (!is_digits(key.substr(0, mark)) ||
      key.find_first_not_of('0', mark + 1) != std::string::npos) {
    return key;
  }
  const std::size_t start = std::min(key.find_first_not_of('0'), mark - 1);
  return key.substr(start, mark - start);
}

std::vector<std::string> id_spellings(std::string_view id) {
  constexpr std::size_t kMostDigits = 24;
  std::vector<std::string> spellings = {label_key(id), loose_key(id)};
  if (std::string digits = id_key(id); is_digits(digits)) {
    for (const char* fraction : {".0", ",0", ".00", ",00"}) {
      spellings.push_back(digits + fraction);
    }
    for (; digits.size() <= kMostDigits; digits.insert(0, "0")) {
      spellings.push_back(digits);
    }
  }
  return spellings;
}

std::string IdSpellingCheck::doubt_about(std::string_view id) {
  const std::string& first = first_.try_emplace(id_key(id), id).first->second;
  if (first == id || loose_key(first) == loose_key(id)) {
    return {};
  }
  return fmt::format(
      "'{}' and '{}'. A spreadsheet drops zeros, so they may be one. Spell them alike, or give one "
      "another id.",
      formats::excerpt(first), formats::excerpt(id));
}

bool is_rounded_id(std::string_view id) {
  return label_number(id) && formats::lower_case(id).find("e+") != std::string::npos;
}

}  // namespace kinfant::cohort
