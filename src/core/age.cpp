#include "core/age.h"

#include <cstdlib>
#include <regex>

#include "core/error.h"
#include "core/words.h"

namespace kinfant {
namespace {

// The pattern matcher recurses on each character.
constexpr std::size_t kMaxLength = 40;

}  // namespace

int parse_age_days(std::string_view text) {
  static const std::regex pattern(R"(\s*(-?\d{1,4})\s*(?:\+\s*(\d{1,4})(?:/7|\s*d)?|\s(\d)/7|)"
                                  R"((?:w|wks?|weeks?)(?:[ +,]*(\d{1,4})\s*(?:d|days?)?)?)?\s*)",
                                  std::regex::icase);
  const std::string age(text.substr(0, kMaxLength));
  std::smatch parts;
  if (text.size() > kMaxLength || !std::regex_match(age, parts, pattern)) {
    const bool decimal = age.find_first_of(".,") != std::string::npos;
    throw input_error("The age '{}' {}. Write weeks+days after term, such as 12+3.", age,
                      decimal ? "is ambiguous: what follows the weeks could be days or tenths"
                              : "cannot be read");
  }
  const int weeks = std::stoi(parts[1]);
  const int days = std::stoi("0" + parts.str(2) + parts.str(3) + parts.str(4));
  if (days >= kDaysPerWeek) {
    throw input_error("The age '{}' has {} days after the weeks. Write 0 to 6 days.", age, days);
  }
  // Only a plus says which way the days count: -3w2d could be 19 or 23 days before term.
  if (parts.str(1).starts_with('-') && (weeks == 0 || (days > 0 && !parts[2].matched))) {
    throw input_error(
        "The age '{}' is ambiguous. The days count forwards, so 3 days before term is -1+4.", age);
  }
  if (weeks < kMinAgeWeeks || weeks > kMaxAgeWeeks) {
    throw input_error("The age '{}' is outside {} to {} weeks. Count the weeks from the due date.",
                      age, kMinAgeWeeks, kMaxAgeWeeks);
  }
  return weeks * kDaysPerWeek + days;
}

std::string format_age(int age_days) {
  const int days = (age_days % kDaysPerWeek + kDaysPerWeek) % kDaysPerWeek;
  return fmt::format("{}+{}", (age_days - days) / kDaysPerWeek, days);
}

std::string describe_age(int age_days) {
  if (age_days == 0) {
    return "at term";
  }
  const auto [weeks, days] = std::div(std::abs(age_days), kDaysPerWeek);
  std::string words;
  if (weeks > 0) {
    words += count_in_words(weeks, "week") + " ";
  }
  if (days > 0) {
    words += count_in_words(days, "day") + " ";
  }
  return words + (age_days < 0 ? "before term" : "after term");
}

}  // namespace kinfant
