#pragma once

#include <string>
#include <string_view>

namespace kinfant {

inline constexpr int kDaysPerWeek = 7;
// From 20 weeks of gestation to two years: anything else is a slip, such as days for weeks.
inline constexpr int kMinAgeWeeks = -20;
inline constexpr int kMaxAgeWeeks = 104;

/// Post-term age in days from WEEKS+DAYS ("12+3") or whole weeks ("12").
///
/// Before term the weeks are negative and the days still count forwards, so 37+2 weeks of
/// gestation is "-3+2", or -19 days. Throws InputError for anything else: "12.3" could mean three
/// days or three tenths of a week.
[[nodiscard]] int parse_age_days(std::string_view text);

/// The form that `parse_age_days` reads, such as "12+3".
[[nodiscard]] std::string format_age(int age_days);

/// In words: "12 weeks 3 days after term", "5 days before term" or "at term".
[[nodiscard]] std::string describe_age(int age_days);

}  // namespace kinfant
