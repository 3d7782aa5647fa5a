#include "study/six_digit_dates.h"

#include <algorithm>
#include <boost/regex.hpp>
#include <set>

#include "formats/text.h"
#include "study/label.h"

namespace kinfant {
namespace {

namespace chrono = std::chrono;

constexpr int kPair = 100;  // Two digits.

/// The runs of six digits. A spreadsheet drops the first zero of a cell that is a number.
std::vector<int> numbers_in(std::string_view cell) {
  static const boost::regex whole(R"(\A(\d{5,6})(?:[.,]0)?\z)");
  static const boost::regex inside(R"((?<!\d)(\d{6})(?!\d))");
  std::vector<int> numbers;
  for (boost::cregex_iterator run(cell.begin(), cell.end(), label_number(cell) ? whole : inside);
       run != boost::cregex_iterator(); ++run) {
    numbers.push_back(std::stoi(run->str(1)));
  }
  return numbers;
}

std::optional<Date> date_of(int number, DateOrder order) {
  constexpr int kCentury = 2000;
  constexpr int kLastYear = 49;
  int day = number / kPair / kPair;
  int month = number / kPair % kPair;
  int year = number % kPair;
  if (order != DateOrder::kDayFirst) {
    std::swap(day, order == DateOrder::kMonthFirst ? month : year);
  }
  const chrono::year_month_day date = chrono::year(kCentury + year) / month / day;
  return date.ok() && year <= kLastYear ? std::optional<Date>(date) : std::nullopt;
}

/// Serial numbers differ only in their last two digits, or mostly start at 01 or follow another.
/// So do the dates of a large cohort, but those fill the calendar.
bool count_up(const std::set<int>& numbers, DateOrder order) {
  constexpr std::size_t kMostMonths = 10;
  constexpr std::size_t kMostDays = 28;
  std::set<chrono::month> months;
  std::set<chrono::day> days;
  std::size_t in_step = 0;
  for (const int number : numbers) {
    const chrono::year_month_day date(date_of(number, order).value_or(Date()));
    months.insert(date.month());
    days.insert(date.day());
    in_step += number % kPair <= 1 || numbers.contains(number - 1) ? 1 : 0;
  }
  const bool fill_calendar = months.size() >= kMostMonths && days.size() >= kMostDays;
  return *numbers.begin() / kPair == *numbers.rbegin() / kPair ||
         (3 * in_step >= 2 * numbers.size() && !fill_calendar);
}

}  // namespace

std::vector<std::optional<Date>> six_digit_dates(const std::vector<std::string_view>& cells) {
  constexpr double kNearlyAll = 0.8;  // One slip in five cells hides nothing.
  constexpr int kLeastOfSixDigits = 100'000;
  std::vector<std::vector<int>> numbers(cells.size());
  std::ranges::transform(cells, numbers.begin(), numbers_in);
  const auto with_digits = static_cast<double>(std::ranges::count_if(cells, has_digit));
  for (const DateOrder order : kDateOrders) {
    std::vector<std::optional<Date>> dates(cells.size());
    std::set<int> distinct;
    int dated = 0;
    bool all_lack_a_digit = true;  // Then they are ordinary numbers of five.
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const auto found = std::ranges::find_if(
          numbers[i], [order](int number) { return date_of(number, order).has_value(); });
      if (found != numbers[i].end()) {
        dates[i] = date_of(*found, order);
        distinct.insert(*found);
        ++dated;
        all_lack_a_digit &=
            *found < kLeastOfSixDigits && cells[i].starts_with(std::to_string(*found));
      }
    }
    if (!all_lack_a_digit && dated >= kNearlyAll * with_digits && !count_up(distinct, order)) {
      return dates;
    }
  }
  return {};
}

std::vector<int> six_digit_spans_days(std::string_view from, std::string_view to) {
  const auto date_in = [](std::string_view cell, DateOrder order) {
    const std::vector<int> numbers = numbers_in(cell);
    return numbers.empty() ? std::nullopt : date_of(numbers.front(), order);
  };
  std::vector<int> spans;
  for (const DateOrder order : kDateOrders) {
    const std::optional<Date> first = date_in(from, order);
    const std::optional<Date> last = date_in(to, order);
    if (first && last) {
      spans.push_back(static_cast<int>((*last - *first).count()));
    }
  }
  return spans;
}

}  // namespace kinfant
