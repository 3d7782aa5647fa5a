#include "cohort/six_digit_dates.h"

#include <cmath>

#include "cohort/label.h"
#include "formats/sheets/dates.h"

namespace kinfant::cohort {
namespace {

namespace chrono = std::chrono;

constexpr int kPair = 100;  // Two digits.

std::optional<formats::Date> date_of(int number, formats::DateOrder order) {
  constexpr int kCentury = 2000;
  constexpr int kLastYear = 49;
  int day = number / kPair / kPair;
  int month = number / kPair % kPair;
  int year = number % kPair;
  if (order != formats::DateOrder::kDayFirst) {
    std::swap(day, order == formats::DateOrder::kMonthFirst ? month : year);
  }
  const chrono::year_month_day date = chrono::year(kCentury + year) / month / day;
  return date.ok() && year <= kLastYear ? std::optional<formats::Date>(date) : std::nullopt;
}

std::optional<formats::Date> date_in(std::string_view cell, formats::DateOrder order) {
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
  for (const formats::DateOrder order : formats::kDateOrders) {
    const std::optional<formats::Date> first = date_in(from, order);
    const std::optional<formats::Date> last = date_in(to, order);
    if (first && last) {
      spans.push_back(static_cast<int>((*last - *first).count()));
    }
  }
  return spans;
}

}  // namespace kinfant::cohort
