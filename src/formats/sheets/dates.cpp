#include "formats/sheets/dates.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>

#include "formats/text.h"

namespace kinfant::formats {
namespace {

namespace chrono = std::chrono;

constexpr std::size_t kMaxLength = 60;
constexpr int kFirstYear = 1950;
constexpr int kLastYear = 2099;

constexpr std::array<std::string_view, 12> kMonths = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

/// 0 unless `word` is the start of an English month's name.
int month_named(std::string_view word) {
  const auto* found = std::ranges::find_if(kMonths, [word](auto m) { return m.starts_with(word); });
  return found == kMonths.end() ? 0 : static_cast<int>(found - kMonths.begin()) + 1;
}

std::optional<Date> if_recent(Date date) {
  const int year = static_cast<int>(chrono::year_month_day(date).year());
  return year >= kFirstYear && year <= kLastYear ? std::optional(date) : std::nullopt;
}

std::optional<Date> make_date(const std::string& year, int month, const std::string& day) {
  constexpr int kFirstShortYear = 69;  // As in POSIX: 69 is 1969, and 68 is 2068.
  if ((year.size() != 2 && year.size() != 4) || day.size() > 2 || month > std::ssize(kMonths)) {
    return std::nullopt;
  }
  int full_year = std::stoi(year);
  if (year.size() == 2) {
    full_year += full_year >= kFirstShortYear ? 1900 : 2000;
  }
  const chrono::year_month_day date = chrono::year(full_year) / month / std::stoi(day);
  return date.ok() ? if_recent(date) : std::nullopt;
}

std::optional<Date> from_numbers(const std::string& a, const std::string& b, const std::string& c,
                                 bool dotted, DateOrder order) {
  if (a.size() == 4) {
    return make_date(a, std::stoi(b), c);
  }
  if (order == DateOrder::kYearFirst) {
    // Those who put a short year first pad the day, and write no dots.
    return dotted || c.size() != 2 ? std::nullopt : make_date(a, std::stoi(b), c);
  }
  return order == DateOrder::kDayFirst ? make_date(c, std::stoi(b), a)
                                       : make_date(c, std::stoi(a), b);
}

boost::regex whole_cell(std::string_view date) {
  return boost::regex(fmt::format(R"((?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? +)?{})"
                                  R"((?:[t ,:]+\d\d?:\d\d[\d:.]* ?(?:[ap]m|z|utc|[-+][\d:]+)?)?)",
                                  date));
}

}  // namespace

std::optional<Date> parse_date(std::string_view text, DateOrder order) {
  static const boost::regex numbers = whole_cell(R"((\d{1,4})([-/. ]) ?(\d\d?)\2 ?(\d{1,4})\.?)");
  static const boost::regex compact = whole_cell(R"((\d{4})(\d\d)(\d\d))");
  static const boost::regex east_asian = whole_cell(R"((\d{4})年(\d\d?)月(\d\d?)日)");
  static const boost::regex name_between =
      whole_cell(R"((\d{1,4})(?:st|nd|rd|th)?[-/. ]*([a-z]{3,9})[-/., ]*(\d{1,4}))");
  static const boost::regex name_first =
      whole_cell(R"(([a-z]{3,9})[-/. ]*(\d\d?)(?:st|nd|rd|th)?[-/, ]+(\d{2,4}))");
  static const boost::regex serial(R"((\d{5})(?:[.,]\d+)?)");
  if (text.size() > kMaxLength) {
    return std::nullopt;
  }
  const std::string cell = lower_case(trim(text));
  boost::smatch part;
  if (regex_match(cell, part, numbers)) {
    return from_numbers(part[1], part[3], part[4], part[2] == ".", order);
  }
  if (regex_match(cell, part, compact) || regex_match(cell, part, east_asian)) {
    return make_date(part[1], std::stoi(part[2]), part[3]);
  }
  if (regex_match(cell, part, name_between)) {
    const bool year_first = part[1].length() == 4;
    return make_date(part[year_first ? 1 : 3], month_named(part.str(2)), part[year_first ? 3 : 1]);
  }
  if (regex_match(cell, part, name_first)) {
    return make_date(part[3], month_named(part.str(1)), part[2]);
  }
  if (regex_match(cell, part, serial)) {
    return if_recent(date_of_serial(std::stoi(part[1])));
  }
  return std::nullopt;
}

std::string format_date(Date date) {
  const chrono::year_month_day day(date);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
}

Date date_of_serial(int serial) {
  return Date(chrono::year(1899) / chrono::December / 30) + chrono::days(serial);
}

}  // namespace kinfant::formats
