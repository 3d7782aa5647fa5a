#include "study/six_digit_dates.h"

#include <cmath>

#include "formats/sheets/dates.h"
#include "study/label.h"

namespace kinfant {
namespace {

namespace chrono = std::chrono;

constexpr int kPair = 100;  // Two digits.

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

std::optional<Date> date_in(std::string_view cell, DateOrder order) {
  constexpr double kLeast = 10'000;
  constexpr double kMost = 999'999;
  const double number = label_number(cell).value_or(0);
  return number >= kLeast && number <= kMost && number == std::floor(number)
             ? date_of(static_cast<int>(number), order)
             : std::nullopt;
}

}  // namespace

std::vector<int> six_digit_spans_days(std::string_view from, std::string_view to) {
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
